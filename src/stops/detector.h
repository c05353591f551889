/* Plays a timeline until a stop fires, or searches it backwards for the last one that did.
 * A Detector borrows its timeline and its stops, and owns their traps; detector_free() releases it. */
#pragma once

#include "stops/hit.h"
#include "timeline/timeline.h"

typedef struct Detector Detector;

/* Receives the output of a play forwards. The functions are all null, or none is. */
typedef struct {
    void (*print)(void *context, const char *text); /* a dprintf's text */
    void (*trace)(void *context, const char *text); /* a line of INT 8, or the DBUG lines of one move */
    void (*bad_run)(void *context); /* a run of the tick just ended has faulted or spent its budget */
    int traced; /* whose lines to trace: a ghost, NO_GHOST, or ANY_GHOST for all and Lambda-Man */
    void *context;
} OutputHooks;

typedef struct {
    Cursor *present, *scratch;
    int selected; /* the ghost that is tried first, where a stop fits several */
    int only;     /* the ghost whose stops count, or ANY_GHOST; dprintfs print for all */
    OutputHooks hooks;
    bool has_jumped; /* the user has set pc, so the stops before the present instruction are yet to fire */
} DetectOptions;

Detector *detector_new(Timeline *timeline, const Stops *stops);
void detector_free(Detector *detector);
/* Call it when the timeline drops its future after that moment. */
void detector_forget_after(Detector *detector, Moment moment);

/* These return false if they were interrupted. They leave in `hits` those of one moment, if there are any. */

/* Moves the present to the goal, or to the first moment with a hit once `passes` such moments have been
 * passed over. If `*unannounced`, the present was not reached by playing, so its dprintfs print first. */
bool detect_forward(Detector *detector, const DetectOptions *options, Goal goal, int64_t passes,
                    bool *unannounced, Hits *hits);
/* Finds the latest moment with a hit before the present, and not before `floor`. It leaves that in `*reached`
 * or, if it was interrupted, how far back it had searched. The present does not move. */
bool detect_backward(Detector *detector, const DetectOptions *options, Moment floor, Moment *reached,
                     Hits *hits);
