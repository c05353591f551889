/* One game, from start to end, that any number of cursors can travel along. It logs Lambda-Man's moves and
 * the user's changes, so replaying the past is exact and never reruns his program.
 * A Timeline owns its player; timeline_free() releases it. A Cursor's game is freed with free(). */
#pragma once

#include <stdatomic.h>

#include "game/player.h"
#include "timeline/change.h"
#include "timeline/history.h"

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
    bool stop;                                                         /* set it to end a play */
    bool found; /* set it to end a search, once the present interval is done */
};

/* How a long play stays responsive. Both parts may be null. */
typedef struct {
    const atomic_int *interrupted;
    void (*progress)(void *context, const Game *game);
    void *context;
} Attention;

typedef struct {
    int move; /* Lambda-Man's, from 0 */
    uint8_t direction;
} Steering;

typedef struct {
    int tick;
    uint8_t events;
} Landmark;

typedef struct {
    Game *game;
    uint64_t generation; /* of the timeline, when the game was last on it */
} Cursor;

typedef struct {
    Setup setup;
    Code *codes; /* untrapped and silent */
    History history;
    Attention attention;
    Player *player;
    int player_moves; /* how many he has seen, or -1 if he must start again */
    Game *pupil;      /* the game that is being replayed to give him his memory back */
    LIST(uint8_t) wishes;
    LIST(Change) changes;
    LIST(Steering) steerings;
    LIST(Landmark) landmarks; /* deaths and power pills */
    Moment furthest;          /* that the user has seen */
    uint64_t generation;      /* counts the futures that were dropped */
    unsigned ticks_played;
} Timeline;

Timeline *timeline_new(const Setup *setup, Player *player, size_t cap);
void timeline_free(Timeline *timeline);
Cursor timeline_cursor(const Timeline *timeline);

/* These return false if they were interrupted. They stop at the end of the game, if that comes first. */
bool timeline_play(Timeline *timeline, Game *game, Goal goal, Observer *observer);
bool timeline_seek(Timeline *timeline, Cursor *cursor, Goal goal);
/* Replays earlier and earlier intervals, from `*end` back to `floor`, until the observer has `found`
 * something. Leaves in `*end` the start of the last interval that it finished. */
bool timeline_search_back(Timeline *timeline, Cursor *cursor, Moment *end, Moment floor, Observer *observer);

/* These act at the cursor's moment, and drop the future. */
void timeline_change(Timeline *timeline, Cursor *cursor, Change change);
void timeline_steer(Timeline *timeline, Cursor *cursor, Steering steering);
/* Every cursor must seek afterwards. */
void timeline_drop_changes(Timeline *timeline);
/* How many of Lambda-Man's moves are settled at the game's moment. */
int moves_decided(const Game *game);
size_t timeline_bytes(const Timeline *timeline);

/* The index of the first change that is not before a moment. */
size_t timeline_first_change(const Timeline *timeline, Moment moment);
/* Restores a snapshot, and applies the changes of its moment. */
void timeline_restore(const Timeline *timeline, const Snapshot *snapshot, Game *game);
