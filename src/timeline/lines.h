/* Steps through a recording by lines of source, for `next` and `finish` in both directions.
 *
 * A step has a line at each of its instruction's levels; see source_map.h. As with an inlined function in
 * gdb, a macro's use that is only about to begin is not yet entered, so the step is shown at the line of that
 * use. Each function is given the level that is shown. Forwards they may give the count of steps, and
 * backwards -1. */
#pragma once

#include "timeline/recording.h"

enum { MAX_MACRO_LEVEL = 1000 }; /* outside every macro */

/* How many uses begin with this step. */
int unentered_uses(const Recording *run, int step);
int step_after_line(const Recording *run, int step, int level);
/* The frame is the innermost use that has been entered, or else the call. */
int step_after_frame(const Recording *run, int step, int level);
/* For these two, `step` may be the count of steps. */
int step_before_line(const Recording *run, int step, int level);
int step_before_frame(const Recording *run, int step, int level);
