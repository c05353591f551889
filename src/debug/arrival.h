/* Why a motion ended, and what fired there. What an Arrival points to is the session's, and lasts until the
 * next motion or until a stop is deleted. */
#pragma once

#include "stops/hit.h"

typedef enum { ARRIVED, ARRIVED_AT_STOP, ARRIVED_AT_END, ARRIVED_AT_START, INTERRUPTED } ArrivalKind;

typedef struct {
    ArrivalKind kind;
    bool backward;
    bool switched;    /* another ghost is now selected */
    bool stepped;     /* it has only moved within the run that it was in */
    bool at_location; /* it has reached the location or choice that it was sent to, which adds no hit */
    const Hits *hits; /* a temporary stop among them has already left the session's list */
} Arrival;
