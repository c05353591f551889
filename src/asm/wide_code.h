/* A program's instructions, however many there are, and where control and values can go among them. The
 * analysis of src/analysis knows far more, but only of a program that fits. This goes by the source's labels
 * instead, and where those do not say where a jump leads, it assumes the worst. */
#pragma once

#include "asm/program.h"

/* It borrows all three. Jumps' targets are in the positions, since they may not fit in a byte. */
typedef struct {
    const Program *program;
    int length;
    const Instruction *code;
    const Position *positions;
} WideCode;

typedef struct {
    int jumps_here;
    bool is_stored; /* a computed jump may come here */
    bool is_pinned; /* an address may be worked out across it, so it must keep its place */
    bool is_reachable;
    Set live_in, live_out; /* the cells that may yet be read */
} CodeFact;

/* The caller frees the facts. */
typedef struct {
    WideCode wide;
    CodeFact *facts;  /* one more than the instructions */
    int unknown_jump; /* the first computed jump that may lead to something other than a label, or -1 */
    Set label_cells;  /* nothing but labels is written to them */
    bool has_numbers; /* some jump has a number for its target */
} CodeMap;

static inline WideCode wide_code(const Program *program) {
    return (WideCode){.program = program,
                      .length = program->length,
                      .code = program->code,
                      .positions = program->positions};
}

CodeMap map_code(const WideCode *wide);
/* Whether it always jumps, to a known place other than itself. */
bool always_jumps(const WideCode *wide, int pc);
/* Whether control can go on to the next instruction without a jump. */
bool goes_on(const WideCode *wide, int pc);
/* Whether control can come to it other than from the instruction before. */
bool is_entry(const CodeMap *map, int pc);
/* Jumps are the same if they have one target. */
bool same_instruction(const WideCode *wide, int pc, int other);
