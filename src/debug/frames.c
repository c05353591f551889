#include "debug/frames.h"

#include "debug/runs.h"
#include "debug/state.h"
#include "timeline/lines.h"

int session_macro_level(Session *session, int ghost) {
    const Game *const game = session_game(session);
    const Program *const program = game_program(game, ghost);
    const Ghost *const state = &game->ghosts[ghost];
    const int depth = program_macro_depth(program, program_span(program, state->cpu.pc).site);
    if (!depth || !is_running(game, ghost))
        return depth;
    return MAX(MIN(unentered_uses(session_recording(session, ghost, state->runs), state->cpu.steps),
                   depth - session->landing.revealed),
               0);
}

Span session_shown_span(Session *session, int ghost) {
    const Game *const game = session_game(session);
    return program_span_at_level(game_program(game, ghost), game->ghosts[ghost].cpu.pc,
                                 session_macro_level(session, ghost));
}

static void add_frames(Backtrace *backtrace, const Recording *run, int step, int level) {
    const int call = run->steps[step].frame;
    const int pc = run->steps[step].pc;
    int site = NO_SITE;
    do {
        site = program_site_at_level(run->program, pc, level + 1);
        PUSH(backtrace->frames, (Frame){call == OUTERMOST ? OUTERMOST : run->steps[call].next, site, pc,
                                        program_span_at_level(run->program, pc, level++)});
    } while (site != NO_SITE);
}

Backtrace session_backtrace(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    if (!state->runs)
        return (Backtrace){0};
    const int level = is_running(session_game(session), ghost) ? session_macro_level(session, ghost) : 0;
    const Recording *const recording = session_recording(session, ghost, state->runs);
    Backtrace backtrace = {.ended = state->cpu.steps == recording->count};
    for (int step = MIN(state->cpu.steps, recording->count - 1); step != OUTERMOST;
         step = recording->steps[step].frame)
        add_frames(&backtrace, recording, step, backtrace.frames.count ? 0 : level);
    return backtrace;
}

void format_frame(Text *out, const Program *program, Frame frame) {
    if (frame.site != NO_SITE)
        text_add(out, program->sites.items[frame.site].name);
    else if (frame.entry != OUTERMOST)
        format_address(out, program, frame.entry);
    else if (program_label_at(program, 0) && program_label_at(program, 0)->site == NO_SITE)
        format_address(out, program, 0);
    else
        text_add(out, "main");
}
