/* One whole run of one ghost, replayed with every step written down. `next`, `backtrace`, `why` and the
 * screen's annotations read it, both for what the run has done and for what it is about to do. It is plain
 * data. */
#pragma once

#include "analysis/calls.h"
#include "analysis/loops.h"
#include "timeline/moment.h"

enum { NO_STEP = -1 };

/* Which value a cell holds. A `mov` passes it on, and any other write makes a new one. It is twice the step
 * that made the value, plus 1 for an interrupt's second answer; or OLD_VALUES plus the cell, for what that
 * cell held when the run began. */
typedef int16_t ValueId;
enum { NO_VALUE = -1, OLD_VALUES = 2 * BUDGET, VALUE_COUNT = OLD_VALUES + CELL_COUNT };

/* What the run shows of a value, beyond its byte. All zeros is a plain number. */
typedef struct {
    uint8_t meaning;  /* Meaning: a direction, a vitality or a square, or else nothing */
    bool is_negative; /* it was taken below 0, or written with a minus */
} ValueTag;

/* One operand of one step. An interrupt's second and third operands are registers A and B. */
typedef struct {
    int16_t cell;   /* or NO_CELL */
    int16_t writer; /* the step that last wrote the cell, or NO_STEP */
    ValueId id;
    ValueTag tag;
} StepOperand;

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

    /* foresee_step() gives only the operands' cells. record_run() fills in the rest. */
    StepOperand operands[MAX_OPERANDS];
    ValueTag result_tags[2]; /* the second is for an interrupt's B */
} Step;

typedef struct {
    uint64_t generation;
    int ghost, run, tick;
    int64_t first_instruction;
    const Program *program;
    const Flow *flow;
    int count;
    Step steps[BUDGET];
    ValueTag old_tags[CELL_COUNT]; /* of the values that the run began with */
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

/* A ghost may not turn back, except in a dead end. */
static inline bool is_legal_way(const Recording *run, int direction) {
    const unsigned onward = run->exits & ~(1U << reverse(run->pose.direction));
    return (onward ? onward : run->exits) >> direction & 1;
}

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

RunPath recording_path(const Recording *recording);
/* For a run that spent its budget. */
Loop recording_loop(const Recording *recording);
