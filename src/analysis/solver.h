/* Private to the analysis: finds what each cell may hold before each instruction, and so where each may go.
 */
#pragma once

#include "analysis/flow.h"

/* Fills in the reachable instructions, their states and their successors. It uses the flow's calls only to
 * keep callers apart, so a wrong guess at them makes the result less precise, but never wrong.
 *
 * `seen` has the targets that the sample games showed for each jump. If it is null, this gives up at a jump
 * that needs them, and returns false. */
bool flow_solve(Flow *flow, const Set *seen, RunScope runs);
/* The state on arriving at `to` from `from`. Returns false if control cannot go that way. */
bool flow_along(const Flow *flow, int from, int to, State *state);
