/* Private to the stops: works out, for all values of one or two cells, whether any stop could fire at an
 * instruction. The table may spring where nothing fires, but never the other way round. */
#pragma once

#include "stops/stop.h"

/* Null if more than two cells matter. `springs` learns whether the instruction needs its trap at all.
 * The caller frees the result. */
Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 bool *springs);

/* The largest part of a chain of && that suits, or null. The condition cannot hold unless that part does. */
const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *), const Set *cells);
/* For at most two cells. It never springs yet. The caller frees it. */
Guard *guard_over(const Set *cells);
