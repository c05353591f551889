/* Private to the assembler: what operands.c has read, for if_tests.c to turn into a condition. */
#pragma once

#include "asm/names.h"

/* A test of cells has no value while assembling, but an `if` can use it. */
typedef struct {
    OperandValue value;
    const Token *start;
    const Token *bracket; /* the outermost that opens just before `start`, or null */
    int test;       /* 1 + its index in the parser's `tests`, or 0 if it is no comparison, &&, || or ! */
    bool needs_cpu; /* it tests a cell */
} Subexpression;

/* A comparison, or the &&, || or ! of other tests. The parser cannot yet tell whether the whole is on
 * constants, and so is worked out as in C, or is for the CPU. */
typedef struct {
    Operator sign; /* NO_OPERATOR for ! */
    Subexpression sides[2];
    const Token *end;
} TestNode;

typedef struct {
    Assembly *assembly;
    const Token *at, *end;
    Usage usage;
    bool failed; /* after a syntax error, no more are reported */
    int depth;
    int skipping; /* within the side of && || or ?: that is not taken */
    LIST(TestNode) tests;
} OperandParser;

/* The caller frees the parser's `tests`. */
Subexpression parse_phrase(OperandParser *parser, Assembly *assembly, Phrase phrase, Usage usage);
/* Complains unless it fits an instruction. */
OperandValue as_operand(OperandParser *parser, Subexpression term);

static inline bool is_cell(OperandValue value) {
    return value.known && !is_constant(value);
}
