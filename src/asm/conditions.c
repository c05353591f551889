#include "asm/conditions.h"

TestOutcome outcome_of(Comparison test) {
    if (!is_constant(test.sides[0]) || !is_constant(test.sides[1]))
        return TEST_UNDECIDED;
    const char *error = NULL;
    return operator_apply(test.sign, (uint8_t)test.sides[0].number, (uint8_t)test.sides[1].number, &error)
               ? TEST_HOLDS
               : TEST_FAILS;
}

Comparison opposite_of(Comparison test) {
    test.sign = operators[test.sign].opposite;
    return test;
}

Condition condition_of(Comparison test, const char *text) {
    return (Condition){.count = 1, .clauses = {{.test = test, .next = {TO_FALSE, TO_TRUE}, .text = text}}};
}

/* A constant is turned round instead, so that it stays a plain comparison. */
void condition_negate(Condition *condition) {
    if (condition_outcome(condition) != TEST_UNDECIDED) {
        condition->clauses[0].test = opposite_of(condition->clauses[0].test);
        return;
    }
    for (int i = 0; i < condition->count; i++)
        for (int *next = condition->clauses[i].next; next < condition->clauses[i].next + 2; next++)
            if (*next >= TO_FALSE)
                *next = *next == TO_TRUE ? TO_FALSE : TO_TRUE;
}

bool is_plain_comparison(const Condition *condition) {
    return condition->count == 1 && condition->clauses[0].next[true] == TO_TRUE;
}

TestOutcome condition_outcome(const Condition *condition) {
    return is_plain_comparison(condition) ? outcome_of(condition->clauses[0].test) : TEST_UNDECIDED;
}

/* Comparisons have no effects, so a constant that settles the whole does so from either side. */
bool condition_join(Condition *left, Operator sign, const Condition *right) {
    const TestOutcome settles = sign == OPERATOR_AND ? TEST_FAILS : TEST_HOLDS;
    if (condition_outcome(left) == settles)
        return true;
    if (condition_outcome(left) != TEST_UNDECIDED || condition_outcome(right) == settles) {
        *left = *right;
        return true;
    }
    if (condition_outcome(right) != TEST_UNDECIDED)
        return true;
    const int offset = left->count;
    if (offset + right->count > MAX_CLAUSES)
        return false;
    const int goes_on = sign == OPERATOR_AND ? TO_TRUE : TO_FALSE;
    for (int i = 0; i < right->count; i++)
        left->clauses[left->count++] = right->clauses[i];
    for (int i = 0; i < left->count; i++)
        for (int *next = left->clauses[i].next; next < left->clauses[i].next + 2; next++) {
            if (i < offset && *next == goes_on)
                *next = offset;
            else if (i >= offset && *next < TO_FALSE)
                *next += offset;
        }
    return true;
}
