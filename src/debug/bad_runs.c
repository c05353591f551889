#include "debug/bad_runs.h"

#include "debug/runs.h"
#include "debug/state.h"

/* The budget may run out anywhere in a loop, so there the place is the loop's head. */
bool note_bad_run(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool budget = state->cpu.end == RUN_BUDGET;
    ReportedRuns *const reported =
        &session->loaded.notes[session_program_index(session, ghost)].reported[budget];
    if (state->cpu.end == RUN_HALTED || set_has(&reported->ends, state->cpu.pc))
        return false;
    set_add(&reported->ends, state->cpu.pc);
    const int place =
        budget ? MAX(recording_loop(session_recording(session, ghost, state->runs)).head, 0) : state->cpu.pc;
    const bool is_new = !set_has(&reported->places, place);
    set_add(&reported->places, place);
    return is_new;
}

void report_bad_runs(Session *session) {
    const Game *const game = session_game(session);
    for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
        if (note_bad_run(session, ghost)) {
            const Recording *const run = session_recording(session, ghost, game->ghosts[ghost].runs);
            session_notify(session, (Notice){.kind = NOTICE_BAD_RUN, .run = run});
        }
}

void report_player_failure(Session *session) {
    const Player *const player = session_player(session);
    if (!player || !player->failures || session->loaded.reported_player || !session->listener.notify ||
        player->failure_tick >
            session_furthest(session).tick) /* a look ahead found it, so the user is not there yet */
        return;
    session_notify(session, (Notice){.kind = NOTICE_PLAYER_FAILED, .text = text_string(&player->failure)});
    session->loaded.reported_player = true;
}
