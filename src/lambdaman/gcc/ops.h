/* Private to Lambda-Man's machine: what its handlers, its decoder and its driver agree on. */
#pragma once

#include "lambdaman/gcc/machine.h"

enum {
    GCC_SLICE = 1024,        /* instructions; it also bounds the C stack where tail calls are not jumps */
    GCC_LONGEST_BLOCK = 256, /* longer straight lines are cut, so that a slice can end */
    GCC_STACK_FLOOR = 2,     /* words of TAG_NOTHING under the data stack */
    GCC_WIDEST_DUMMY = 4096, /* a larger one has no slots until it is filled */
};

/* A control entry is a frame, or one of these, and then the Op to go on at. */
enum { CONTROL_JOIN = 0, CONTROL_STOP = 8 };

/* LD0 and LD1 are LD with that frame number. The order says which kinds fuse; see the counts. */
typedef enum {
    DO_NONE,
    DO_LD0,
    DO_LD1,
    DO_LDC,
    DO_CAR,
    DO_CDR,
    DO_LD,
    DO_ADD,
    DO_SUB,
    DO_MUL,
    DO_CEQ,
    DO_CGT,
    DO_CGTE,
    DO_ATOM,
    DO_CONS,
    DO_LDF,
    DO_SEL,
    DO_TSEL,
    DO_JOIN,
    DO_AP,
    DO_TAP,
    DO_RTN,
    DO_DIV,
    DO_ST,
    DO_DUM,
    DO_DBUG,
    DO_BRK,
    DO_RAP,
    DO_TRAP,
    DO_STOP,
    DO_ILLEGAL,
    GCC_PREFIX_KINDS = DO_LD1,
    GCC_LEADING_KINDS = DO_SEL,
    GCC_FUSED_KINDS = DO_DIV
} GccKind;

extern GccHandler *const gcc_fused_handlers[GCC_PREFIX_KINDS][GCC_LEADING_KINDS][GCC_FUSED_KINDS];
GccHandler gcc_run_alone;

static inline const Op *gcc_op_at(const GccCode *code, Value address) {
    return &code->ops[MIN((uint32_t)to_integer(address), code->length)];
}
