/* Private to the stops: the Observer (see replay.h) that decides, moment by moment, which of them fire. A
 * StopTester borrows all that it points to but its samples, which tester_close() releases. */
#pragma once

#include "stops/arming.h"
#include "stops/detector.h"
#include "stops/writes.h"
#include "timeline/replay.h"

typedef enum {
    TESTING_FORWARD,  /* it ends the play at the first moment with a hit */
    TESTING_BACKWARD, /* it keeps the last such moment from `floor` on and before `ceiling` */
    TESTING_NOTHING,  /* nothing fires; it only updates the writes and the shadow memory */
} TestDirection;

/* What was noted before a stride for one stop and ghost, to be used after it. */
typedef struct {
    int64_t value; /* of a watch */
    bool read;     /* the instruction reads what is watched */
    int cell;      /* whose value this is, or NO_CELL; of an array, the one that the instruction touches */
    Occurrence occurrence; /* for a catchpoint that fires after the instruction; NO_CHECK if it will not */
} StopSample;

typedef struct {
    Observer observer;
    const Stops *stops;
    const Arming *arming;
    Writes *writes;
    Shadow *shadow; /* of the run that is going */
    const Timeline *timeline;
    const DetectOptions *options;
    TestDirection direction;
    int64_t passes; /* moments with hits to go past */
    Moment floor, ceiling;
    Hits *hits;
    Moment found_at; /* the moment of those hits */

    bool is_shadow_stale; /* this run is not followed, since no stop that follows kinds can fire in it */

    /* The stride that is being taken: */
    Moment stride_start;
    int pc;
    bool stays_in_tick;  /* it leads from one run to the next, in the same tick */
    StopSample *samples; /* for each stop, then each ghost */
} StopTester;

/* The caller has filled in what the tester borrows. `tracing_codes` play the ticks that it need not look
 * into. */
void tester_open(StopTester *tester, const Code *tracing_codes);
void tester_close(StopTester *tester);
/* Prints the dprintfs of the game's moment and, after a jump, fires its other stops too. */
void tester_announce(StopTester *tester, const Game *game);
