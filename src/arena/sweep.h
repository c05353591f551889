/* A sweep tries a ghost with several values of its constants. It holds the values that `-D NAME=2,5,10` and
 * `-D NAME=4..8` give, and numbers their combinations. All zeros has no names and one combination.
 * sweep_free() releases it. */
#pragma once

#include "asm/defines.h"
#include "base/diagnostics.h"
#include "base/set.h"

enum { MAX_COMBINATIONS = 1000 };

typedef LIST(int) SweepValues;

typedef struct {
    Defines defines;          /* with their first values */
    LIST(SweepValues) values; /* of each define */
    Set effective;            /* the indexes of the defines whose values change some program's code */
} Sweep;

/* Adds one -D. */
bool sweep_parse(Sweep *sweep, const char *text, Text *error);
/* The number of combinations. It stops counting once that is past MAX_COMBINATIONS. */
size_t sweep_size(const Sweep *sweep);
/* The last name varies fastest. The caller calls defines_free(). */
Defines sweep_combination(const Sweep *sweep, size_t index);
/* Adds to `effective`, given a hash of one team's instructions for each combination. */
void sweep_note_effects(Sweep *sweep, const uint64_t *hashes);
/* Reports each name whose values all give the same code, since that would rank copies of one ghost. */
void sweep_report_ineffective(const Sweep *sweep, Diagnostics *diagnostics);
void sweep_free(Sweep *sweep);
