#include "debug/collisions.h"

#include "debug/state.h"

bool session_shows_collision(const Session *session) {
    return session->loaded.shows_collision;
}

int session_collider(const Session *session) {
    const Game *const game = session_game(session);
    int ghost = 0;
    while (!game_met(game, ghost))
        ghost++;
    return game_met(game, session->selected) ? session->selected : ghost;
}

/* A snapshot lacks the collision, so the tick is played again. */
bool session_show_collision(Session *session) {
    LoadedGame *const play = &session->loaded;
    const Moment now = session_now(session);
    if (now.ghost != NO_GHOST || !game_has_collision(session_game(session)))
        return false;
    session_leave_collision(session);
    timeline_seek(play->timeline, &play->present,
                  uninterruptible(at_moment((Moment){now.tick - 1, NO_GHOST, 0})));
    timeline_play(play->timeline, play->present.game, uninterruptible(at_moment(now)), NULL);
    game_swap_collision(play->present.game);
    play->shows_collision = true;
    session_select(session, session_collider(session));
    return true;
}

void session_leave_collision(Session *session) {
    if (!session->loaded.shows_collision)
        return;
    game_swap_collision(session->loaded.present.game);
    session->loaded.shows_collision = false;
    session->revision.views++;
}
