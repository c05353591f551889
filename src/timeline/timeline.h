/* One game, from start to end, that any number of cursors can travel along. It logs Lambda-Man's moves and
 * the user's changes, so replaying the past is exact and never reruns his program. A change drops the future:
 * the snapshots, moves and changes after it.
 *
 * A Timeline owns its player; timeline_free() releases it. A Cursor's game is freed with free(). */
#pragma once

#include "game/player.h"
#include "timeline/change.h"
#include "timeline/history.h"
#include "timeline/player_log.h"
#include "timeline/player_snapshots.h"
#include "timeline/progress.h"

typedef struct {
    Game *game;
    uint64_t generation; /* of the timeline, when the game was last on it */
} Cursor;

typedef struct Timeline {
    Setup setup;
    Code *codes; /* untrapped and silent */
    History history;
    ProgressHooks progress_hooks;
    Player *player;
    int player_moves;    /* how many he has seen, or -1 if he must start again */
    Game *catch_up_game; /* the game that is being fed to him again; see prepare_player() */
    int catch_up_from;   /* the first move that he is asked for in that game */
    PlayerSnapshots player_snapshots;
    LIST(uint8_t) requests; /* Lambda-Man's, one for each move */
    PlayerLog log;
    Changes changes;
    Steerings steerings;
    Landmarks landmarks;
    Moment furthest;     /* that the user has seen */
    uint64_t generation; /* counts the futures that were dropped */
    unsigned ticks_played;
} Timeline;

Timeline *timeline_new(const Setup *setup, Player *player, size_t cap);
void timeline_free(Timeline *timeline);
Cursor timeline_cursor(const Timeline *timeline);

/* These act at the cursor's moment, and drop the future. */
void timeline_change(Timeline *timeline, Cursor *cursor, Change change);
void timeline_steer(Timeline *timeline, Cursor *cursor, Steering steering);
/* Copies the changes. Returns a moment up to which the game is unaffected, or END_OF_TIME if the changes are
 * the same as before. Every cursor must seek afterwards. */
Moment timeline_replace_changes(Timeline *timeline, const Changes *changes);
/* The length of the common prefix of the timeline's changes and these. */
size_t timeline_shared_changes(const Timeline *timeline, const Changes *changes);
/* The cursor must be at the origin. Returns whether the steerings differed, in which case all history is
 * dropped. */
bool timeline_replace_steerings(Timeline *timeline, Cursor *cursor, const Steerings *steerings);
/* How many of Lambda-Man's moves are settled at the game's moment. */
int moves_decided(const Game *game);
size_t timeline_bytes(const Timeline *timeline);

/* The index of the first change that is not before a moment. */
size_t timeline_first_change(const Timeline *timeline, Moment moment);
/* Restores a snapshot, and applies the changes of its moment. */
void timeline_restore(const Timeline *timeline, const Snapshot *snapshot, Game *game);
