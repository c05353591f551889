/* Sorts a ghost's move into a tally's groups. */
#pragma once

#include "testing/tally.h"

/* One finished run. */
typedef struct {
    Cpu before;
    Set features[FEATURE_KINDS];
    int request; /* the instruction whose request stood, or -1 */
    Example end;
} ObservedRun;

/* Call it before the tick ends, with code that does not print. The game is left as it was. */
void tally_choice(Tally *tally, Game *game, const Code *code, const ObservedRun *run);
