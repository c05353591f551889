/* Follows what kind of value each cell holds while a ghost runs, and sees the slips that this shows.
 * It begins afresh with each run, so what it sees at a moment does not depend on how play came there.
 * It is plain data, and all zeros is a run's start. */
#pragma once

#include "analysis/findings.h"
#include "ghost/cpu.h"

typedef struct {
    uint8_t meaning; /* Meaning */
    bool settled;    /* a test has shown its value or, for a difference, its sign */
    /* Of a difference, or a sum of them: */
    bool half_negated;  /* by `xor 255`, so that adding 1 is no offset */
    uint8_t wrapped_at; /* the instruction that took it below 0 */
    int16_t exact;      /* with no wrapping round */
    int16_t distance;   /* with every term positive */
} Kind;

typedef struct {
    Kind cells[CELL_COUNT];
} Shadow;

/* A sign that is misread is CHECK_FAR_AWAY. */
typedef struct {
    CheckId check; /* CHECK_COUNT if there is none */
    int pc;        /* to blame, which may be before the instruction that shows it */
    int used_at;
    Meaning kinds[2]; /* what was given and wanted, or the two sides */
    int value;
} Slip;

static inline bool may_slip(const Instruction *instruction) {
    return is_branch(instruction) || instruction->opcode == OP_INT || instruction->opcode == OP_SUB;
}

/* Call it just before each instruction. */
Slip shadow_step(Shadow *shadow, const Program *program, const Cpu *cpu, const View *view);
/* A bad direction, even where shadow_step() names a wrong kind as its cause. */
Slip request_slip(const Program *program, const Cpu *cpu);
/* Says what is wrong, with no capital or full stop. */
void format_slip(Text *out, const Program *program, Slip slip);
