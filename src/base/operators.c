#include "base/operators.h"

#include <string.h>

const OperatorInfo operators[NO_OPERATOR + 1] = {
    [OPERATOR_OR] = {"||", 1},
    [OPERATOR_AND] = {"&&", 2},
    [OPERATOR_BIT_OR] = {"|", 3},
    [OPERATOR_BIT_XOR] = {"^", 4},
    [OPERATOR_BIT_AND] = {"&", 5},
    [OPERATOR_EQUAL] = {"==", 6, true, OPERATOR_UNEQUAL, OPERATOR_EQUAL},
    [OPERATOR_UNEQUAL] = {"!=", 6, true, OPERATOR_EQUAL, OPERATOR_UNEQUAL},
    [OPERATOR_AT_MOST] = {"<=", 7, true, OPERATOR_GREATER, OPERATOR_AT_LEAST},
    [OPERATOR_AT_LEAST] = {">=", 7, true, OPERATOR_LESS, OPERATOR_AT_MOST},
    [OPERATOR_LESS] = {"<", 7, true, OPERATOR_AT_LEAST, OPERATOR_GREATER},
    [OPERATOR_GREATER] = {">", 7, true, OPERATOR_AT_MOST, OPERATOR_LESS},
    [OPERATOR_SHIFT_LEFT] = {"<<", 8},
    [OPERATOR_SHIFT_RIGHT] = {">>", 8},
    [OPERATOR_ADD] = {"+", 9},
    [OPERATOR_SUBTRACT] = {"-", 9},
    [OPERATOR_MULTIPLY] = {"*", 10},
    [OPERATOR_DIVIDE] = {"/", 10},
    [OPERATOR_REMAINDER] = {"%", 10},
    [NO_OPERATOR] = {"", 0},
};

Operator operator_at(const char *text) {
    Operator sign = 0;
    while (sign < NO_OPERATOR && (*text != *operators[sign].sign ||
                                  strncmp(text, operators[sign].sign, strlen(operators[sign].sign)) != 0))
        sign++;
    return sign;
}

int64_t operator_divide(Operator sign, int64_t left, int64_t right, const char **error) {
    if (right == 0) {
        *error = "Division by zero.";
        return 0;
    }
    if (right == -1) /* INT64_MIN / -1 would overflow */
        return sign == OPERATOR_DIVIDE ? (int64_t)(0 - (uint64_t)left) : 0;
    return sign == OPERATOR_DIVIDE ? left / right : left % right;
}

int64_t operator_shift(Operator sign, int64_t left, int64_t right, const char **error) {
    if (right < 0 || right > 63) {
        *error = "A shift must be from 0 to 63.";
        return 0;
    }
    return sign == OPERATOR_SHIFT_LEFT ? (int64_t)((uint64_t)left << right) : left >> right;
}
