#include "debug/frames.h"

#include "debug/runs.h"

Backtrace session_backtrace(Session *session, int ghost) {
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    if (!state->runs)
        return (Backtrace){0};
    const Recording *const recording = session_recording(session, ghost, state->runs);
    Backtrace backtrace = {.ended = state->cpu.steps == recording->count};
    for (int step = MIN(state->cpu.steps, recording->count - 1); step != OUTERMOST;
         step = recording->steps[step].frame) {
        const int call = recording->steps[step].frame;
        PUSH(backtrace.frames,
             (Frame){call == OUTERMOST ? OUTERMOST : recording->steps[call].next, recording->steps[step].pc});
    }
    return backtrace;
}

void format_frame(Text *out, const Program *program, Frame frame) {
    if (frame.entry != OUTERMOST)
        format_address(out, program, frame.entry);
    else if (program_label_at(program, 0))
        format_address(out, program, 0);
    else
        text_add(out, "main");
}
