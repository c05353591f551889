/* Private to the stops: the test of a guard. It works a stop out inside the interpreter, whatever cells it
 * reads. For a stop that fires after its instruction, it makes the instruction's write and then undoes it. */
#pragma once

#include "stops/stop.h"

typedef struct Forecasts Forecasts;

/* One forecast for each stop at the instruction, or null if some stop can have none. The caller frees it. */
Forecasts *forecasts_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc);
/* Whether they are all for `catch wrap`. */
bool forecasts_need_wrap(const Forecasts *forecasts);
/* Whether any of the stops may fire. The guard's context is the forecasts, and the view must be a Game's. */
bool forecasts_test(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view);
