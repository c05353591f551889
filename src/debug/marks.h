/* Moments that are worth going to: those that the user has named, and the game's own landmarks. */
#pragma once

#include "debug/session.h"
#include "timeline/change.h"

enum { MAX_MARKS = 1000 };

typedef struct {
    Moment moment;
    bool is_tick;      /* it stands for the selected ghost's first run at or after its tick */
    bool is_collision; /* the collision of its tick is to be shown; see collisions.h */
} Destination;

typedef struct {
    char *name;
    Destination destination; /* a reload leaves only its tick */
    int checkpoint;          /* its number, if it is one; and then: */
    Changes changes;         /* those that led there */
    Steerings steerings;
} Mark;

typedef LIST(Mark) Marks;

Destination session_here(const Session *session);

const Marks *session_marks(const Session *session);
/* Null if there is none. */
const Mark *session_find_mark(const Session *session, const char *name);
/* Replaces any mark of that name. Returns null on errors. */
const Mark *session_set_mark(Session *session, const char *name, Destination destination, Text *error);
void session_delete_mark(Session *session, const Mark *mark);

/* A checkpoint is a mark that also knows the changes and steering so far, so that they can be brought back.
 */
const Mark *session_find_checkpoint(const Session *session, int number);
/* With the number 0, it gets the next. Returns null on errors. */
const Mark *session_set_checkpoint(Session *session, int number, Destination destination, Text *error);

static inline void mark_free(Mark *mark) {
    free(mark->name);
    free(mark->changes.items);
    free(mark->steerings.items);
}

/* In order, as far as has been played. */
const Landmarks *session_landmarks(const Session *session);
/* The nearest landmark or mark, or else the start or the furthest moment. */
Destination session_nearest_landmark(const Session *session, bool backward);
