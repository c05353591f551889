#include "expr/necessary.h"

/* Whether evaluating it can give an error. An operator is tried on its right operand if that is a number, and
 * otherwise on 0 and -1, which between them fail any division or shift. */
static bool may_fail(const Expr *expr) {
    const Expr *const *const parts = (const Expr *const *)expr->parts;
    const char *error = NULL;
    if (expr->kind == NODE_OPERATOR) {
        const bool is_known = parts[1]->kind == NODE_NUMBER;
        operator_apply((Operator)expr->value, 1, is_known ? parts[1]->value : 0, &error);
        operator_apply((Operator)expr->value, 1, is_known ? parts[1]->value : -1, &error);
    }
    bool fails = error || expr->kind == NODE_CONVENIENCE || expr->kind == NODE_RANGE ||
                 (expr->kind == NODE_TERM && parts[0]) ||
                 (expr->kind == NODE_MEMORY && parts[0]->kind != NODE_CELL);
    for (size_t i = 0; i < COUNT(expr->parts) && parts[i]; i++)
        fails |= may_fail(parts[i]);
    return fails;
}

/* The right side of an && cannot stand for the whole if the left may fail, because a condition that fails to
 * evaluate stops too. */
const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *),
                           const Set *cells) {
    if (!condition || condition->uses.assigns)
        return NULL;
    if (suits(&condition->uses, cells))
        return condition;
    if (condition->kind != NODE_AND)
        return NULL;
    const Expr *const left = necessary_part(condition->parts[0], suits, cells);
    if (left || may_fail(condition->parts[0]))
        return left;
    return necessary_part(condition->parts[1], suits, cells);
}

bool may_hold(const Expr *test, Evaluation evaluation) {
    return !test || expr_value(test, &evaluation) || evaluation.error;
}
