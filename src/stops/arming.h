/* Sets the traps that the stops need, and no more, so that stops which do not fire cost almost nothing.
 * Part of a condition that is fixed during a run is tested once for the run. Part that depends on one or two
 * cells becomes a guard. An Arming owns its codes and guards; arming_free() releases them. */
#pragma once

#include "stops/stop.h"

typedef struct {
    const Stop *stop;
    const Expr *test; /* may be null */
} Gate;

typedef struct {
    Code quiet; /* for a run in which no gate is open */
    Code full;
    LIST(Gate) gates;
} ArmedProgram;

typedef struct {
    uint64_t version; /* of the stops */
    int count;
    ArmedProgram *programs;
    LIST(Guard *) guards;
    Set stops_before; /* addresses, in any program, that something may stop in front of */
    bool sees_runs;   /* whether some stop needs more than the ends of ticks */
    bool sees_turns, sees_run_ends, sees_writes;
} Arming;

void arming_update(Arming *arming, const Stops *stops, const Setup *setup, Printer printer);
void arming_free(Arming *arming);

/* The code for the run that is going. */
const Code *arming_choose(const Arming *arming, const Game *game);
/* Whether an operand is, or may be, one of the cells. */
bool may_touch(const Operand *operands, int count, const Uses *uses);
