/* Plays a timeline forwards, for the first time or again, while an Observer looks on. Ticks that nobody needs
 * to look into are played whole, by the same code as `play`. */
#pragma once

#include "timeline/timeline.h"

/* How play gets from one moment that an observer sees to the next. */
typedef enum {
    STRIDE_STEP, /* one trapped instruction */
    STRIDE_RUSH, /* instructions that sprang no trap */
    STRIDE_TURN, /* to the start of a run, or the end of a tick */
} Stride;

/* Any function may be null. */
typedef struct Observer Observer;
struct Observer {
    const Code *tick_codes; /* if set, ticks may be played whole with these, and only their ends are seen */
    const Code *(*choose_code)(Observer *observer, const Game *game);
    void (*rush)(Observer *observer, Game *game, const Code *code, int limit); /* instead of cpu_run() */
    void (*depart)(Observer *observer, const Game *game, Stride stride);       /* not before a rush */
    void (*land)(Observer *observer, const Game *game, Stride stride); /* before the moment's changes */
    void (*arrive)(Observer *observer, const Game *game);              /* after them */
    void (*decided)(Observer *observer, const Game *game);             /* Lambda-Man has chosen his move */
    bool stop;                                                         /* set it to end a play */
    bool found; /* set it to end a search, once the present interval is done */
};

/* These return false if they were interrupted. They stop at the end of the game, if that comes first. */
bool timeline_play(Timeline *timeline, Game *game, Goal goal, Observer *observer);
bool timeline_seek(Timeline *timeline, Cursor *cursor, Goal goal);
/* Replays earlier and earlier intervals, from `*end` back to `floor`, until the observer has `found`
 * something. Leaves in `*end` the start of the last interval that it finished. */
bool timeline_search_back(Timeline *timeline, Cursor *cursor, Moment *end, Moment floor, Observer *observer);
