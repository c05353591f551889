/* The text of a Lambda-Man program, as a list of instructions. The caller frees the list's items. */
#pragma once

#include "base/source.h"

enum { GCC_MAX_INSTRUCTIONS = 1 << 22 };

/* The order matters to gcc_calls(). */
typedef enum {
    GCC_LD,
    GCC_LDC,
    GCC_CAR,
    GCC_CDR,
    GCC_CONS,
    GCC_ADD,
    GCC_SUB,
    GCC_MUL,
    GCC_DIV,
    GCC_CEQ,
    GCC_CGT,
    GCC_CGTE,
    GCC_ATOM,
    GCC_LDF,
    GCC_ST,
    GCC_DUM,
    GCC_DBUG,
    GCC_BRK,
    GCC_SEL,
    GCC_TSEL,
    GCC_JOIN,
    GCC_AP,
    GCC_TAP,
    GCC_RAP,
    GCC_TRAP,
    GCC_RTN,
    GCC_STOP,
    GCC_OPCODE_COUNT
} GccOpcode;

typedef struct {
    char name[8]; /* in place, so that a word is compared with it in one step */
    int operands;
    bool addresses; /* whether its operands are addresses, and so may be labels */
    int pops;       /* a call pops its arguments too */
} GccOpcodeInfo;

typedef struct {
    int32_t operands[2];
    uint8_t opcode;
} GccInstruction;

typedef LIST(GccInstruction) GccProgram;

extern const GccOpcodeInfo gcc_opcodes[GCC_OPCODE_COUNT];

static inline bool gcc_calls(int opcode) {
    return opcode >= GCC_AP && opcode <= GCC_TRAP;
}

/* On errors the program is empty. */
GccProgram gcc_parse(const Source *source, Diagnostics *diagnostics);
