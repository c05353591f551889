/* Counts a ghost's move in the groups of a tally, if it was a real choice; see tally.h. */
#pragma once

#include "testing/tally.h"

/* One finished run. */
typedef struct {
    Cpu before;
    Set features[FEATURE_KINDS];
    int request; /* the address of its last valid request, or -1 */
    Example end;
} ObservedRun;

/* Call it before the tick ends, with code that does not print. The game is left as it was. */
void tally_choice(Tally *tally, Game *game, const Code *code, const ObservedRun *run);
