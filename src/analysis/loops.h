/* Finds the loop in which a run spent its budget. */
#pragma once

#include "analysis/flow.h"

enum { NO_LOOP = -1 };

typedef struct {
    int head;  /* its lowest address, or NO_LOOP if the run never went round */
    Span span; /* its first line; a macro that it uses counts as the line of that use */
    int last_line;
    int turns;
    bool has_ended; /* the run had left every loop, and this one took the longest */
} Loop;

/* For a run that spent its budget. */
Loop find_loop(const Flow *flow, const RunPath *run);
/* The loop with that body. Its lines are in the innermost macro, rept or file that holds all of the body. */
Loop loop_of(const Program *program, const Set *body, int turns);
