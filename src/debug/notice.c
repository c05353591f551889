#include "debug/notice.h"

#include "debug/explain.h"

bool notice_is_news(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool budget = state->cpu.end == RUN_BUDGET;
    Told *const told = &session->notes[session_program_index(session, ghost)].told[budget];
    if (state->cpu.end == RUN_HALTED || set_has(&told->ends, state->cpu.pc))
        return false;
    set_add(&told->ends, state->cpu.pc);
    const int place =
        budget ? MAX(recording_loop(session_recording(session, ghost, state->runs)).head, 0) : state->cpu.pc;
    const bool news = !set_has(&told->places, place);
    set_add(&told->places, place);
    return news;
}

void notice_mishaps(Session *session) {
    const Game *const game = session_game(session);
    for (int ghost = game_next_due(game, 0); ghost != NO_GHOST && session->listener.hear;
         ghost = game_next_due(game, ghost + 1)) {
        if (!notice_is_news(session, ghost))
            continue;
        const Recording *const recording = session_recording(session, ghost, game->ghosts[ghost].runs);
        Text text = {0};
        text_printf(&text, "Note: at %s, ghost %d ",
                    moment_name(step_moment(recording, recording->count)).text, ghost);
        explain_end(&text, recording);
        text_printf(&text, ". 'catch %s' stops there.\n", recording->end == RUN_BUDGET ? "budget" : "fault");
        session_tell(session, &text, true);
        text_free(&text);
    }
}

void notice_player(Session *session) {
    const Player *const player = session->timeline->player;
    if (!player || !player->failures || session->told_of_player)
        return;
    Text text = {0};
    text_printf(&text, "Note: %s. 'ghostdbg play --trace' shows each failure.\n",
                text_string(&player->failure));
    session_tell(session, &text, true);
    session->told_of_player = true;
    text_free(&text);
}
