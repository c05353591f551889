/* C's binary operators on 64-bit numbers, for the assembler's expressions and the debugger's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* operator_at() takes the first match, so a sign must come before its prefixes: `<<` before `<`. */
typedef enum {
    OPERATOR_OR,
    OPERATOR_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_AND,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AT_MOST,
    OPERATOR_AT_LEAST,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    NO_OPERATOR
} Operator;

typedef struct {
    const char *sign;
    int precedence; /* from 1; NO_OPERATOR has 0 */
    bool compares;
    Operator opposite, mirror; /* of a comparison: its negation, and itself with the sides swapped */
} OperatorInfo;

extern const OperatorInfo operators[NO_OPERATOR + 1];

/* The operator that the text begins with, or NO_OPERATOR. */
Operator operator_at(const char *text);
/* Overflow wraps round. On a failure it sets `*error` to a static sentence. */
int64_t operator_apply(Operator sign, int64_t left, int64_t right, const char **error);
