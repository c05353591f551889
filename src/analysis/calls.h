/* The CPU has no stack, so authors store a return address by hand. This finds their calls and returns. */
#pragma once

#include "analysis/flow.h"

enum { OUTERMOST = -1 };

/* A pass of flow_analyse(), on the successors as far as they are known. */
void flow_find_calls(Flow *flow);
/* The first of the straight-line instructions that may prepare a call. */
int flow_call_start(const Flow *flow, int call);
/* Whether control can get from one instruction to the other within one call, with no jump back to before
 * `from`. */
bool flow_leads(const Flow *flow, int from, int to);
/* Where an instruction leads within its own frame: a call leads to its return points, and a return nowhere.
 */
Set flow_next_in_frame(const Flow *flow, int pc);
/* Everything reachable from those instructions by flow_next_in_frame(), themselves included, without entering
 * `barred`. */
Set flow_reach_in_frame(const Flow *flow, Set from, const Set *barred);
/* Follows the calls of one run. For each of its steps, `frames` gets the step that made the innermost call,
 * or OUTERMOST. */
void flow_find_frames(const Flow *flow, const RunPath *run, int16_t *frames);
/* The instructions that may run between a call and its return. */
Set flow_callee(const Flow *flow, int call);
