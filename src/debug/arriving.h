/* What every motion does first and last. */
#pragma once

#include "debug/arrival.h"
#include "debug/session.h"

enum { HIDDEN_STOP = 0 }; /* the number of the stop that a motion sets for itself */

/* Where a motion began. */
typedef struct {
    int ghost;
    int run;         /* that it is in, or 0 */
    bool may_step;   /* the motion may end within that run, and so count as a step */
    bool may_go_far; /* the motion may go any distance, as `continue` does */
    bool backward;
    int level; /* see frames.h */
} Departure;

Departure depart(Session *session, bool backward);
/* Settles the hits: it selects their ghost and frame, and retires temporary stops. */
Arrival arrive(Session *session, Departure from, ArrivalKind kind);
