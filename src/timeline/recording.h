/* One whole run of one ghost, replayed with every step written down. `next`, `backtrace`, `why` and the
 * screen's annotations read it, both for what the run has done and for what it is about to do. It is plain
 * data. */
#pragma once

#include "analysis/flow.h"
#include "analysis/loops.h"
#include "timeline/moment.h"

enum { OUTERMOST = -1 };

typedef struct Timeline Timeline;

typedef enum { STEP_PLAIN, STEP_CALL, STEP_RETURN } StepKind;

typedef struct {
    uint8_t pc, next;
    uint8_t kind;                 /* StepKind */
    uint8_t values[MAX_OPERANDS]; /* before */
    uint8_t given[2], answers[2]; /* registers A and B, before and after */
    int16_t cell;                 /* the first that it wrote, or NO_CELL */
    uint8_t result;
    int16_t depth;
    int16_t frame; /* the step that made the innermost call, or OUTERMOST */
} Step;

typedef struct {
    uint64_t generation;
    int ghost, run, tick;
    int64_t first_instruction;
    const Program *program;
    const Flow *flow;
    int count;
    Step steps[BUDGET];
    RunEnd end;
    uint8_t end_pc, request;
    bool asked;
    Pose pose;
    unsigned exits;
    Turn turn;
} Recording;

/* The game must be at the start of the run, and is left at its end. */
void record_run(Recording *recording, Timeline *timeline, Game *game, const Flow *flow);
/* What the running ghost's next instruction will do. The frame is left unknown. */
Step foresee_step(const Timeline *timeline, const Game *game, const Flow *flow);
/* The same, and plays it. */
Step record_step(Timeline *timeline, Game *game, const Flow *flow);

static inline Moment step_moment(const Recording *recording, int step) {
    return (Moment){recording->tick, recording->ghost, step};
}

static inline const Instruction *step_instruction(const Recording *recording, int step) {
    return &recording->program->code[recording->steps[step].pc];
}

/* The first step after `step`, or the last before it, that is at most `depth` calls deep. Forwards that may
 * be `count`, and backwards -1. */
int recording_find(const Recording *recording, int step, int depth, bool backward);
/* `call` is the step that made it. */
bool recording_is_in_call(const Recording *recording, int step, int call);

/* The first step from `step` on, and before `end`, that reads a square; or else `end`. */
int recording_next_probe(const Recording *recording, int step, int end);

static inline Pose probed_square(const Step *step) {
    return (Pose){.x = step->given[CELL_A], .y = step->given[CELL_B]};
}

/* For a run that spent its budget. */
Loop recording_loop(const Recording *recording);
