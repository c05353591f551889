/* Private to the stops: the observer that decides, moment by moment, which of them fire.
 *
 * Replay shows it three points of each stride (see replay.h), and each kind of stop needs its own:
 *   depart  before the stride: samples what the watches see, and what the instruction is about to do;
 *   land    after it, but before the user's changes: watches, `catch wrap` and `catch uninit` fire here;
 *   arrive  after those changes: breakpoints, dprintfs, and the catchpoints on runs and ticks fire here.
 *
 * A StopTester borrows all that it points to but its samples, which tester_close() releases. */
#pragma once

#include "stops/arming.h"
#include "stops/detector.h"
#include "stops/writes.h"
#include "timeline/replay.h"

typedef enum {
    TESTING_FORWARD,  /* it ends the play at the first moment with a hit */
    TESTING_BACKWARD, /* it keeps the last such moment from `floor` on and before `ceiling` */
    TESTING_NOTHING,  /* nothing fires, and it only notes writes to memory */
} TestDirection;

/* A watch's value before a stride, and whether the stride's instruction reads it. */
typedef struct {
    int64_t value;
    bool read;
    int cell; /* whose value this is, or NO_CELL; of an array, the one that the instruction touches */
    Occurrence occurrence; /* for a catchpoint that fires after the instruction; NO_CHECK if it will not */
} Sample;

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

    /* The stride that is being taken: */
    Moment departure;
    int pc;
    Sample *samples; /* for each stop, then each ghost */
} StopTester;

/* The caller has filled in what it borrows. `loud_codes` play the ticks that it need not look into. */
void tester_open(StopTester *tester, const Code *loud_codes);
void tester_close(StopTester *tester);
/* Prints the dprintfs of the game's moment and, after a jump, fires its other stops too. */
void tester_announce(StopTester *tester, const Game *game);
