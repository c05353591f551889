/* The observer that decides, moment by moment, which stops fire. Going forwards it ends the play at the
 * first moment with a hit. Going backwards it keeps the last such moment before the present.
 * It leaves its hits in the session; watcher_free() releases the rest. */
#pragma once

#include "debug/session.h"

typedef struct {
    int64_t value;
    bool read;
} Sample;

typedef struct {
    Observer observer;
    Session *session;
    bool backward;
    bool deaf;      /* it only notes writes to memory */
    int only;       /* the ghost that is being stepped, or ANY_GHOST */
    int64_t passes; /* moments with hits to go past */
    Moment floor, ceiling, found_at;

    /* The stride that is being taken: */
    Moment departure;
    int pc, unwritten_cell, unwrapped;
    Sample *samples; /* for each stop, then each ghost */
} Watcher;

void watcher_init(Watcher *watcher, Session *session, int only, bool backward);
void watcher_free(Watcher *watcher);
/* Prints the dprintfs of the present moment. */
void watcher_announce(Watcher *watcher);
/* Brings what `catch uninit` knows up to the present. Returns false if it was interrupted. */
bool learn_writes(Session *session);
