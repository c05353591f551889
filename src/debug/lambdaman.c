#include "debug/lambdaman.h"

#include "debug/state.h"

/* A death before his move would send him home, so the wall is looked for from where he then is. */
static bool look_ahead(Session *session, LambdamanReport *report) {
    LoadedGame *const play = &session->loaded;
    const Game *const ahead = play->scratch.game;
    const int moves = session_game(session)->status.lambdaman_moves;
    Pose from = {0};
    if (!timeline_seek(play->timeline, &play->scratch, at_moment(session_now(session))))
        return false;
    while (!game_over(ahead) && ahead->status.lambdaman_moves == moves) {
        const int tick = ahead->status.running == NO_GHOST ? ahead->status.next_tick : ahead->status.tick;
        from = ahead->view.lambdaman;
        if (!timeline_seek(play->timeline, &play->scratch, at_moment((Moment){tick, NO_GHOST, 0})))
            return false;
    }
    report->moves_again = ahead->status.lambdaman_moves > moves;
    report->from = from;
    report->tick = ahead->status.tick;
    report->request = ahead->status.lambdaman_request;
    report->is_blocked =
        report->request != STAY && !(ahead->setup.maze->exits[from.y][from.x] >> report->request & 1);
    return true;
}

bool session_lambdaman(Session *session, LambdamanReport *report, Text *error) {
    const PlayerLog *const log = &session->loaded.timeline->log;
    *report = (LambdamanReport){0};
    if (!session_game(session)->view.has_lambdaman)
        return fail_with(error, "This game has no Lambda-Man.");
    if (!look_ahead(session, report))
        return fail_with(error, "Interrupted.");
    report->runs = log->runs.items;
    report->count =
        MIN(log->runs.count, (size_t)session_game(session)->status.lambdaman_moves + 1 + report->moves_again);
    report->oldest = log->oldest;
    return true;
}
