/* Parts of a condition that can rule it out cheaply, before the whole is tested. */
#pragma once

#include "expr/expr.h"

/* The largest part of a chain of && for which `suits` holds, or null. The condition cannot hold unless that
 * part does. */
const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *), const Set *cells);
/* True too if the test is null or fails to evaluate, since the user must then hear of the error. */
bool may_hold(const Expr *test, Evaluation evaluation);
