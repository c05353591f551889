/* The one analysis of a program's control flow, for `next` and `backtrace` as well as for the checks.
 * It has every edge that can really be taken, and perhaps more, so what it rules out cannot happen.
 * A Flow borrows its Program, and the caller frees it with free(). */
#pragma once

#include "analysis/values.h"
#include "asm/source_map.h"
#include "asm/symbols.h"

enum { RUN_END = MAX_INSTRUCTIONS }; /* as a successor: the run can end here */
enum { MAX_RESOLVED_TARGETS = 64 };

typedef struct {
    const Program *program;
    Set reachable;
    Set successors[MAX_INSTRUCTIONS]; /* an address past the last instruction is RUN_END too */
    Set calls, returns;
    Set return_points[MAX_INSTRUCTIONS]; /* of each call; as a rule, just the address after it */
    Set reads[MAX_INSTRUCTIONS], writes[MAX_INSTRUCTIONS];     /* the cells that it may touch */
    Set live_in[MAX_INSTRUCTIONS], live_out[MAX_INSTRUCTIONS]; /* the cells that may yet be read */
    bool resolved;  /* whether every computed jump has a short list of targets */
    State states[]; /* before each instruction */
} Flow;

Flow *flow_analyse(const Program *program);
/* The state on arriving at `to` from `from`. Returns false if control cannot go that way. */
bool flow_along(const Flow *flow, int from, int to, State *state);
