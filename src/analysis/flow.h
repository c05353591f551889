/* The one analysis of a program's control flow, for `next` and `backtrace` as well as for the checks.
 * It has every edge that can really be taken, and perhaps more, so what it rules out cannot happen. The one
 * exception is the jumps in `observed`. A Flow borrows its Program, and the caller frees it with free(). */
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
    Set needed[MAX_INSTRUCTIONS]; /* before each: the cells that may yet decide something */
    /* Computed jumps whose targets could not be proved: */
    Set observed;   /* their targets are taken to be those that the sample games showed */
    Set unresolved; /* they are taken to go anywhere */
    State states[]; /* before each instruction */
} Flow;

/* The address of each of a run's steps, and then the address that it ended at. */
typedef struct {
    int steps;
    uint8_t addresses[BUDGET + 1];
} RunPath;

/* In the first run every cell begins at 0, so more is known of it. */
typedef enum { EVERY_RUN, FIRST_RUN } RunScope;

Flow *flow_analyse_runs(const Program *program, RunScope runs);

static inline Flow *flow_analyse(const Program *program) {
    return flow_analyse_runs(program, EVERY_RUN);
}
