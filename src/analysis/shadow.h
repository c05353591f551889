/* Shadow memory: follows what kind of value each cell holds while a ghost runs, and finds where one is
 * misused. It begins afresh with each run, so `catch` sees the same at a moment whether play came there
 * forwards or backwards. It is plain data, and all zeros is a run's start. */
#pragma once

#include "analysis/findings.h"
#include "ghost/cpu.h"

typedef struct {
    uint8_t meaning; /* Meaning */
    bool is_tested;  /* a branch has shown its value or, for a difference, its sign */
    bool is_literal; /* it is a constant of the source, which this run has only copied */

    /* Of a difference, or a sum of them: */
    bool half_negated;  /* by `xor 255`, which gives -d - 1; adding 1 completes the negation */
    bool is_square;     /* it is one times itself, or a sum of such; `exact` then stops at INT16_MAX */
    uint8_t minuend;    /* the coordinate that it was taken from */
    uint8_t wrapped_at; /* the instruction that took it below 0 */
    int16_t exact;      /* its signed value, with no wrapping round */
    int16_t distance;   /* what it would be with every term positive */
} ValueKind;

typedef struct {
    ValueKind cells[CELL_COUNT];
} Shadow;

/* Call it just before each instruction. Returns the misuse of a value that the instruction makes, if any. A
 * sign that is misread is CHECK_FAR_AWAY. */
Occurrence shadow_step(Shadow *shadow, const Program *program, const Cpu *cpu, const View *view);
/* Makes a whole run on a copy of the CPU, and returns a bit for the EventId of each misuse in it. The code
 * must have no traps or printing. */
uint32_t shadow_rehearse(const Program *program, const Code *code, const Cpu *start, const View *view);
/* Says what is wrong, with no capital or full stop. */
void format_misuse(Text *out, const Program *program, Occurrence misuse);
