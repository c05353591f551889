/* Private to the stops: works out, for all values of one or two cells, whether any stop could fire at an
 * instruction. The table may allow a trap where nothing fires, but never misses one where something does. */
#pragma once

#include "stops/stop.h"

/* The work of filling tables, in nodes of expressions, that one setting of the traps may take: a fifth of a
 * second. */
enum { GUARD_BUDGET = 50000000 };

/* Null if more than two cells matter, or if the table would take more than is left of the budget.
 * `*needs_trap` is set to false if no values can fire any of the stops. The caller frees the result. */
Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 int64_t *budget, bool *needs_trap);

/* The largest part of a chain of && for which `suits` holds, or null. The condition cannot hold unless that
 * part does. */
const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *), const Set *cells);
/* A guard over at most two cells, whose table is all false. The caller frees it. */
Guard *guard_over(const Set *cells);
