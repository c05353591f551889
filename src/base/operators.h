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
/* The parts of operator_apply() that can fail. */
int64_t operator_divide(Operator sign, int64_t left, int64_t right, const char **error);
int64_t operator_shift(Operator sign, int64_t left, int64_t right, const char **error);

/* Overflow wraps round. On a failure it sets `*error` to a static sentence. It is inline for the sake of
 * conditions in inner loops. */
static inline int64_t operator_apply(Operator sign, int64_t left, int64_t right, const char **error) {
    switch (sign) {
    case OPERATOR_OR: return left || right;
    case OPERATOR_AND: return left && right;
    case OPERATOR_BIT_OR: return left | right;
    case OPERATOR_BIT_XOR: return left ^ right;
    case OPERATOR_BIT_AND: return left & right;
    case OPERATOR_EQUAL: return left == right;
    case OPERATOR_UNEQUAL: return left != right;
    case OPERATOR_LESS: return left < right;
    case OPERATOR_AT_MOST: return left <= right;
    case OPERATOR_GREATER: return left > right;
    case OPERATOR_AT_LEAST: return left >= right;
    case OPERATOR_ADD: return (int64_t)((uint64_t)left + (uint64_t)right);
    case OPERATOR_SUBTRACT: return (int64_t)((uint64_t)left - (uint64_t)right);
    case OPERATOR_MULTIPLY: return (int64_t)((uint64_t)left * (uint64_t)right);
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT: return operator_shift(sign, left, right, error);
    default: return operator_divide(sign, left, right, error);
    }
}
