/* Plays a timeline forwards, for the first time or again, and calls an Observer on the way. Ticks that the
 * observer need not look into are played whole, by the same code as `ghostdbg play`. */
#pragma once

#include "timeline/timeline.h"

/* A stride is what is played between two moments that the observer sees. */
typedef enum {
    STRIDE_TRAPPED,   /* one trapped instruction */
    STRIDE_UNTRAPPED, /* any number of instructions, up to the next trap */
    STRIDE_WORLD,     /* the rules' part: on to the start of a run, or the end of a tick */
} Stride;

/* Any function may be null. */
typedef struct Observer Observer;
struct Observer {
    const Code *tick_codes; /* if set, ticks may be played whole with these, and only their ends are seen */
    const Code *(*choose_code)(Observer *observer, const Game *game);
    void (*run_untrapped)(Observer *observer, Game *game, const Code *code,
                          int limit); /* replaces cpu_run() */
    /* These two are not called for STRIDE_UNTRAPPED. */
    void (*before_stride)(Observer *observer, const Game *game, Stride stride);
    void (*after_stride)(Observer *observer, const Game *game, Stride stride);
    /* After every stride, once the user's changes of the new moment have been applied. */
    void (*after_changes)(Observer *observer, const Game *game);
    void (*decided)(Observer *observer, const Game *game); /* Lambda-Man has chosen his move */
    bool stop;                                             /* set it to end a play */
    bool found; /* set it to end a search, once the present interval is done */
};

/* These return false if they were interrupted. They stop at the end of the game, if that comes first. */
bool timeline_play(Timeline *timeline, Game *game, Goal goal, Observer *observer);
bool timeline_seek(Timeline *timeline, Cursor *cursor, Goal goal);
/* Searches backwards by replaying ever earlier intervals between snapshots, each of them forwards. It goes
 * from `*end` back to `floor`, or until the observer has `found` something. It leaves in `*end` the start of
 * the last interval that it finished. */
bool timeline_search_back(Timeline *timeline, Cursor *cursor, Moment *end, Moment floor, Observer *observer);
