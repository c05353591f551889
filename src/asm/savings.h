/* Finds edits that would make a program shorter. Each keeps the ghost's moves, unless its text says what it
 * changes, or the ghost spends its budget. No two concern one instruction, so their savings add up. */
#pragma once

#include "asm/wide_code.h"

typedef struct {
    Span span;
    int instructions;
    char *text; /* what to do, as a phrase */
    bool changes_moves;
} Saving;

/* savings_free() releases it. */
typedef struct {
    LIST(Saving) list; /* the largest first */
    char *limit;       /* what was not searched, or what the edits need besides; or null */
} Savings;

Savings find_savings(const WideCode *wide);
void savings_free(Savings *savings);
