/* Finds the memory that a program reaches through plain pointers: registers in brackets that hold a number,
 * and not something made from `&name`. The assembler cannot see that memory, so it might give it to a
 * variable. */
#pragma once

#include "analysis/flow.h"

/* One register in brackets, in one instruction. Both sets are of cells. */
typedef struct {
    int pc, cell;
    Set possible;  /* all that the analysis cannot rule out */
    Set seen;      /* in the sample games */
    bool is_mixed; /* on some paths it is made from `&name`, so what it reaches is no evidence */
} Pointer;

typedef LIST(Pointer) Pointers;

/* The plain pointers that may reach any of the cells. If there are any, this plays the sample games. The
 * caller frees the items. */
Pointers find_plain_pointers(const Flow *flow, const Set *cells);
/* Whether the analysis has bounded it. A pointer that may be anywhere in half of memory is as good as
 * unknown. */
bool is_bounded(const Set *cells);
/* What it is shown to reach, by the games or by a bound. */
Set pointer_reach(const Pointer *pointer);
