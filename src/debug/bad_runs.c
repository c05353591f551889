#include "debug/bad_runs.h"

#include "debug/runs.h"
#include "debug/state.h"

/* The budget may run out anywhere in a loop, so there the place is the loop's head. */
bool bad_run_is_news(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool budget = state->cpu.end == RUN_BUDGET;
    ReportedRuns *const told = &session->play.notes[session_program_index(session, ghost)].told[budget];
    if (state->cpu.end == RUN_HALTED || set_has(&told->ends, state->cpu.pc))
        return false;
    set_add(&told->ends, state->cpu.pc);
    const int place =
        budget ? MAX(recording_loop(session_recording(session, ghost, state->runs)).head, 0) : state->cpu.pc;
    const bool news = !set_has(&told->places, place);
    set_add(&told->places, place);
    return news;
}

void tell_of_bad_runs(Session *session) {
    const Game *const game = session_game(session);
    for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
        if (bad_run_is_news(session, ghost))
            session_tell(session, (Notice){NOTICE_BAD_RUN, .run = session_recording(
                                                               session, ghost, game->ghosts[ghost].runs)});
}

void tell_of_player(Session *session) {
    const Player *const player = session_player(session);
    if (!player || !player->failures || session->play.told_of_player || !session->listener.hear ||
        player->failure_tick > session_furthest(session).tick) /* a question may have played ahead */
        return;
    session_tell(session, (Notice){NOTICE_PLAYER_FAILED, text_string(&player->failure)});
    session->play.told_of_player = true;
}
