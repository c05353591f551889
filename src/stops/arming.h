/* Private to the stops: sets the traps that they need, and no more, so that a stop which does not fire costs
 * almost nothing. There are three filters, each dearer than the last.
 *
 * A gate is the part of a stop that cannot change during a run: its ghost, or a test such as `$tick > 900`.
 *   Gates are tried once for each run, and choose between two decodings of the program. A stop that
 *   follows kinds traps every instruction, so its gate opens only if a rehearsal of the run finds its event.
 * A trap makes the interpreter return just before one instruction. It replaces that instruction's handler,
 *   and no group of instructions is fused across it.
 * A guard rules stops out at a trap, without returning from the interpreter; see guard.h.
 *
 * An Arming owns its codes and guards; arming_free() releases them. */
#pragma once

#include "stops/assert_tests.h"

typedef struct {
    const Stop *stop;
    const Expr *test; /* may be null */
} Gate;

typedef struct {
    Code ungated;   /* for a run in which no gate is open */
    Code full;      /* with the gated stops' traps too */
    Traps traps[2]; /* of each */
    LIST(Gate) gates;
    AssertTests *asserts; /* null unless it has active ones, and this is its first index */
} ArmedProgram;

typedef struct {
    uint64_t version;   /* of the stops */
    LIST(Stop *) stops; /* the user's, and then those of asserts */
    size_t user_count;
    int program_count;
    ArmedProgram *programs;
    LIST(Guard *) guards;
    int64_t guard_budget; /* what is left of GUARD_BUDGET */
    Set stops_before;     /* addresses, in any program, that something may stop in front of */
    bool sees_runs;       /* whether some stop needs more than the ends of ticks */
    bool sees_world;      /* a watch depends on the world, which changes between runs */
    bool sees_run_ends;
    bool sees_kinds;  /* a catchpoint needs the shadow memory of analysis/shadow.h */
    bool assigns;     /* a stop sets convenience variables, which may then change during a run */
    bool sees_writes; /* `catch uninit` is on */
} Arming;

/* Does nothing if the stops are as they were. */
void arming_update(Arming *arming, const Stops *stops, const Setup *setup, Printer printer);
void arming_free(Arming *arming);

typedef struct {
    const Code *code;
    const Traps *traps; /* those of `catch uninit` are not among them; see writes.h */
    bool is_full;       /* it has the traps of the gated stops too */
} ChosenCode;

/* The code for the run that is going. `plain` is its program with no traps or printing, or null if the
 * run cannot be rehearsed. */
ChosenCode arming_choose(const Arming *arming, const Game *game, const Code *plain);
