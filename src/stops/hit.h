/* A stop that has fired, and what it saw. It is plain data, and borrows its Stop. */
#pragma once

#include "analysis/shadow.h"
#include "stops/stop.h"

#define UNREADABLE INT64_MIN /* the value of a watch that cannot be worked out */

typedef struct {
    const Stop *stop;           /* null for an assert that nothing catches */
    const SourceAssert *assert; /* that has failed, or null */
    int ghost;
    int pc;       /* of the instruction that did it, or -1 */
    int cell;     /* that a watch saw; or NO_CELL */
    bool changed; /* for a watch: whether it was a change, not a read */
    int64_t old_value, new_value;
    int frame;             /* the level of the frame that its location is in */
    bool silent;           /* its stop's commands say so */
    const char *error;     /* why its condition could not be evaluated, or null */
    Occurrence occurrence; /* for a catchpoint */
} Hit;

typedef LIST(Hit) Hits;
