/* The values that `-D NAME=2,5,10` and `-D NAME=4..8` give, and all their combinations.
 * All zeros is the sweep of one, with no names. sweep_free() releases it. */
#pragma once

#include "asm/defines.h"

enum { MAX_COMBINATIONS = 1000 };

typedef LIST(int) Values;

typedef struct {
    Defines defines;     /* with their first values */
    LIST(Values) values; /* of each */
} Sweep;

/* Adds one -D. */
bool sweep_parse(Sweep *sweep, const char *text, Text *error);
/* It stops counting once it is past MAX_COMBINATIONS. */
size_t sweep_size(const Sweep *sweep);
/* The last name varies fastest. The caller calls defines_free(). */
Defines sweep_combination(const Sweep *sweep, size_t index);
void sweep_free(Sweep *sweep);
