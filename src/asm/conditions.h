/* Private to the assembler: the test of an `if` or a `while`, as a chain of comparisons. Each comparison,
 * called a clause, says where to go next if it holds and if it fails. So `a < 1 || b < 2` is:
 *
 *     clause 0: a < 1   holds: TO_TRUE   fails: clause 1
 *     clause 1: b < 2   holds: TO_TRUE   fails: TO_FALSE
 *
 * `!` only swaps where clauses lead, so each keeps the sign that its author wrote. */
#pragma once

#include <stdbool.h>

#include "asm/operand_value.h"

enum { MAX_CLAUSES = 16, TO_FALSE = MAX_CLAUSES, TO_TRUE };

typedef struct {
    Comparison test;
    int next[2];      /* if it fails, and if it holds: a later clause, TO_FALSE or TO_TRUE */
    const char *text; /* as it was written */
} Clause;

/* It is plain data. A condition that the assembler can decide has one clause, on constants. */
typedef struct {
    int count;
    Clause clauses[MAX_CLAUSES];
} Condition;

/* A test is decided only if both its sides are constants. */
TestOutcome outcome_of(Comparison test);
Comparison opposite_of(Comparison test);

Condition condition_of(Comparison test, const char *text);
void condition_negate(Condition *condition);
/* Joins `right` on, by OPERATOR_AND or OPERATOR_OR. A side that is on constants leaves no clause. Returns
 * false if there would be too many clauses. */
bool condition_join(Condition *left, Operator sign, const Condition *right);
/* Whether it is one comparison, with no `!`. */
bool is_plain_comparison(const Condition *condition);
TestOutcome condition_outcome(const Condition *condition);
