/* Says where the steps of a run go, as a tree of subroutines, loops and uses of macros. These are called
 * regions. Each step belongs to exactly one, so the steps add up. The caller frees a tree's items. */
#pragma once

#include "analysis/flow.h"

enum { MAX_TREE_RUNS = 2, NO_REGION = -1 };

typedef enum { REGION_SUBROUTINE, REGION_LOOP, REGION_MACRO } RegionKind;

/* All the calls of one subroutine from one region are one region, and likewise the uses of a macro. */
typedef struct {
    RegionKind kind;
    int parent;       /* or NO_REGION, for the main code */
    int entry;        /* of a subroutine */
    const char *name; /* of a macro */
    Set code;         /* without what it calls */
    Span span;        /* the first line of a loop, or the first that calls or uses it */
    int last_line;
    /* For each run: */
    int steps[MAX_TREE_RUNS]; /* with those of the regions inside it */
    int times[MAX_TREE_RUNS]; /* its calls, turns or uses */
} Region;

/* The first is the main code, and parents come before their children. */
typedef LIST(Region) StepTree;

StepTree step_tree(const Flow *flow, const RunPath *const *runs, int run_count);
/* A table that fits one screen. There is a heading for each run's column, and the times are of the last run.
 */
void format_step_tree(Text *out, const Flow *flow, const RunPath *const *runs, const char *const *headings,
                      int run_count);
