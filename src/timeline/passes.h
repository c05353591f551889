/* Separates the steps that led straight to a point of a run from those of older passes: earlier turns of a
 * loop, and earlier calls of a subroutine that has been called again. */
#pragma once

#include "timeline/recording.h"

/* Sets `older[step]` for each step before `done` that belongs to an older pass. */
void find_older_passes(const Recording *run, int done, bool older[BUDGET]);
