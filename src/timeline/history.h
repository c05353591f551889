/* History is snapshots plus replay: a moment is reached by restoring the latest snapshot before it, and
 * playing on. Snapshots of the whole game are evenly spaced by work done (see Status), so that any replay
 * takes about as long. At the cap on memory, every other one is dropped, and the spacing doubles. A ring of
 * dense ones near the present keeps stepping quick.
 *
 * A History owns its snapshots; history_free() releases them. */
#pragma once

#include "game/snapshot.h"
#include "timeline/moment.h"

enum { MAX_RECENT = 48 };

typedef struct {
    size_t size, cap;           /* of one snapshot and of them all, in bytes */
    uint64_t closest, interval; /* the spacing of the recent ones and of the rest, in work */
    uint64_t next_work;         /* when the next evenly spaced one is due */
    LIST(Snapshot *) spaced;    /* in order; the first is the origin, and is never dropped */
    Snapshot *recent[MAX_RECENT];
    size_t recent_limit, next_recent;
} History;

void history_init(History *history, const Game *origin, size_t cap);
void history_free(History *history);
/* These take a game at the end of a tick. `other_bytes` counts against the cap too. */
void history_extend(History *history, const Game *game, size_t other_bytes);
void history_keep_recent(History *history, const Game *game);
/* The latest snapshot from which the goal is ahead. */
const Snapshot *history_find(const History *history, const Goal *goal);
void history_drop_after(History *history, Moment moment);
size_t history_bytes(const History *history);

static inline Moment snapshot_moment(const Snapshot *snapshot) {
    return (Moment){snapshot_status(snapshot)->tick, NO_GHOST, 0};
}
