/* Steps through a recording by lines of source, for `next` and `finish` in both directions.
 *
 * A use of a macro is a frame, as an inlined function is in gdb. These frames come from the source map and
 * the recording, so they are the same going backwards. A step has a line at each of its instruction's levels:
 * level 0 is its own line, level 1 the line that used the macro, and so on; see source_map.h. A use that is
 * only about to begin is not yet entered, so the step is shown at the line of that use.
 *
 * Each function takes the level that is shown. One that finds no step returns the count of steps forwards,
 * and -1 backwards. */
#pragma once

#include "timeline/recording.h"

enum { MAX_MACRO_LEVEL = 1000 }; /* outside every macro */

/* How many uses of macros begin with this step. */
int unentered_uses(const Recording *run, int step);
int step_after_line(const Recording *run, int step, int level);
/* The frame is the innermost use that has been entered, or else the call. */
int step_after_frame(const Recording *run, int step, int level);
/* For these two, `step` may be the count of steps. */
int step_before_line(const Recording *run, int step, int level);
int step_before_frame(const Recording *run, int step, int level);
