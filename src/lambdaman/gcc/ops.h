/* Private to Lambda-Man's machine: what its handlers, its decoder and its driver agree on. */
#pragma once

#include "lambdaman/gcc/machine.h"

enum {
    GCC_SLICE = 2048,        /* instructions; it also bounds the C stack where tail calls are not jumps */
    GCC_LONGEST_BLOCK = 256, /* longer straight lines are cut, so that a slice can end */
    GCC_NARROW_CALL = 3,     /* the most arguments that a fused call takes from the stack */
    GCC_STACK_FLOOR = GCC_NARROW_CALL, /* words of TAG_NOTHING under the data stack */
    GCC_WIDEST_DUMMY = 4096,           /* a larger one has no slots until it is filled */
    GCC_DEEPEST_OUTER = 64,            /* an LD or ST that climbs more frames checks for the outermost */
    /* A slice begins with this much heap, so only a wide dummy or call need ask for room. The most that
     * any other instruction takes is 7 words, for a fused call's frame. */
    GCC_SLICE_WORDS = 8 * (GCC_SLICE + GCC_LONGEST_BLOCK),
};

/* An entry on the control stack is two words: a frame or one of these, and then the Op to return to. */
enum { CONTROL_JOIN = 0, CONTROL_STOP = 8 };

/* The kinds of Op. LD and ST are divided by how many frames they climb. HALF is CAR or CDR, SUM is ADD or
 * SUB, and GREATER is CGT or CGTE, as their `a` says. The order matters: the kinds from GOTO on end a block,
 * and the calls are together. */
// clang-format off
#define EACH_KIND(X) \
    X(LDC) X(LD_LOCAL) X(LD_OUTER) X(LD_FAR) X(ST_LOCAL) X(ST_OUTER) X(ST_FAR) X(HALF) X(ATOM) X(SUM) X(MUL) X(DIV) \
    X(CEQ) X(GREATER) X(CONS) X(LDF) X(DUM) X(DBUG) X(BRK) X(GOTO) X(SEL) X(TSEL) X(JOIN) X(AP) X(TAP) X(RAP) \
    X(TRAP) X(RTN) X(STOP) X(ILLEGAL)

/* An idiom is a short sequence that counts as one part of a fused handler: its name, and then its kinds. */
#define EACH_IDIOM(X) \
    X(FIELD, LD_LOCAL, HALF, NONE) X(OFFSET, LD_LOCAL, LDC, SUM) \
    X(OUTER_AP, LD_OUTER, AP, NONE) X(OUTER_TAP, LD_OUTER, TAP, NONE) \
    X(LDF_AP, LDF, AP, NONE) X(LDF_TAP, LDF, TAP, NONE) X(LDF_RAP, LDF, RAP, NONE)

#define NAME_KIND(kind) DO_##kind,
#define NAME_IDIOM(name, first, second, third) DO_##name,
typedef enum { DO_NONE, EACH_KIND(NAME_KIND) EACH_IDIOM(NAME_IDIOM) } GccPart;
// clang-format on

/* A fused handler runs two operands, an operation, and a use of the result. Any of them may be DO_NONE. */
enum { FIRST_OPERAND, SECOND_OPERAND, OPERATION, USE, GCC_PARTS, ANY_COUNT = -1 };

typedef struct {
    uint8_t parts[GCC_PARTS];
    int8_t stacked; /* the arguments that its call takes from the stack, besides those that it makes */
    GccHandler *handler;
} Fusion;

/* A null handler ends the table. */
extern const Fusion gcc_fusions[];
/* The handlers that run one instruction, by its kind. */
extern GccHandler *const gcc_handlers[];
/* Runs one instruction of any kind, even one that ends a block only because the block is too long. */
GccHandler gcc_run_slowly;

/* The running machine and its code. They are not arguments, because a handler's six already fill the
 * registers that a call may use. */
extern _Thread_local Machine *gcc_running;
extern _Thread_local const Op *gcc_first_op;

static inline bool ends_block(GccPart kind) {
    return kind >= DO_GOTO;
}

static inline const Op *op_away(const Op *op, uint32_t bytes) {
    return (const Op *)(const void *)((const char *)op + (int32_t)bytes);
}
