/* Private to the stops: makes the guard that rules out, inside the interpreter, the stops at one instruction.
 * A guard may allow a trap where nothing fires, but never misses one where something does. */
#pragma once

#include "stops/stop.h"

/* The work of filling tables, in nodes of expressions, that one setting of the traps may take: a fifth of a
 * second. */
enum { GUARD_BUDGET = 50000000 };

/* Null if nothing can rule the stops out. `*needs_trap` is set to false if no values can fire any of them.
 * The guard borrows the stops. */
Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 int64_t *budget, bool *needs_trap);
/* A guard over at most two cells, whose table is all false. */
Guard *guard_over(const Set *cells);
void guard_free(Guard *guard);
