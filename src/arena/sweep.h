/* The values that `-D NAME=2,5,10` and `-D NAME=4..8` give, and all their combinations.
 * All zeros is the sweep of one, with no names. sweep_free() releases it. */
#pragma once

#include "asm/defines.h"
#include "base/diagnostics.h"
#include "base/set.h"

enum { MAX_COMBINATIONS = 1000 };

typedef LIST(int) SweepValues;

typedef struct {
    Defines defines;          /* with their first values */
    LIST(SweepValues) values; /* of each */
    Set effective;            /* those whose values have made a difference, by index */
} Sweep;

/* Adds one -D. */
bool sweep_parse(Sweep *sweep, const char *text, Text *error);
/* It stops counting once it is past MAX_COMBINATIONS. */
size_t sweep_size(const Sweep *sweep);
/* The last name varies fastest. The caller calls defines_free(). */
Defines sweep_combination(const Sweep *sweep, size_t index);
/* `hashes` are those of one team's instructions, for each combination. */
void sweep_note_effects(Sweep *sweep, const uint64_t *hashes);
/* Reports each name whose values all give the same instructions, since they would rank copies of one ghost.
 */
void sweep_report_idle(const Sweep *sweep, Diagnostics *diagnostics);
void sweep_free(Sweep *sweep);
