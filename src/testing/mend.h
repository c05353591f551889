/* Finds the line that a fault of behaviour comes from: by an edit that cures it if there is one, or else by a
 * guess. */
#pragma once

#include "testing/behaviour.h"
#include "testing/edits.h"

/* It is plain data, and borrows its example. */
typedef struct {
    int pc;
    bool is_guess;
    bool were_edits_tried, has_edit;
    Edit edit;
    /* Of the runs that were not used to choose the edit: */
    size_t runs;
    double rate_before, rate_after; /* at which the fault shows */
    const Sample *example; /* a run that shows the fault and passes that line, where the move would be another
                              without it */
} Diagnosis;

Diagnosis diagnose(Laboratory *lab, const BehaviourFault *fault);
/* Whether that edit cures this fault too. */
bool edit_cures(Laboratory *lab, const Edit *edit, const BehaviourFault *fault);
