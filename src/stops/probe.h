/* Private to the stops: the test of a guard. It works a stop out inside the interpreter, whatever cells it
 * reads. For a stop that fires after its instruction, it makes the instruction's write and then undoes it. */
#pragma once

#include "stops/stop.h"

typedef struct Probes Probes;

/* One probe for each stop at the instruction, or null if some stop can have none. The caller frees it. */
Probes *probes_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc);
/* Whether they are all for `catch wrap`. */
bool probes_need_wrap(const Probes *probes);
/* Whether any of the stops may fire. The guard's context is the probes, and the view must be a Game's. */
bool probes_test(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view);
