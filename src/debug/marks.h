/* Moments that are worth going to: those that the user has named, and the game's own landmarks. */
#pragma once

#include "debug/session.h"

enum { MAX_MARKS = 1000 };

typedef struct {
    Moment moment;
    bool is_tick;      /* it stands for the selected ghost's first run at or after its tick */
    bool is_collision; /* that of its tick is to be shown; see collisions.h */
} Destination;

typedef struct {
    char *name;
    Destination destination; /* a reload leaves only its tick */
} Mark;

typedef LIST(Mark) Marks;

Destination session_here(const Session *session);

const Marks *session_marks(const Session *session);
/* Null if there is none. */
const Mark *session_find_mark(const Session *session, const char *name);
/* Replaces any mark of that name. Returns null on errors. */
const Mark *session_set_mark(Session *session, const char *name, Destination destination, Text *error);

/* In order, as far as has been played. */
const Landmarks *session_landmarks(const Session *session);
/* The nearest landmark or mark, or else the start or the furthest moment. */
Destination session_nearest_landmark(const Session *session, bool backward);
