/* Finds the event of a game that cost the ghosts most, and the choice that led to it. */
#pragma once

#include "match/match.h"
#include "timeline/moment.h"

typedef struct {
    PointSource source; /* FROM_GHOSTS or FROM_FRUIT */
    int64_t points;     /* 0 if he ate neither */
    int tick;           /* with no event, the game's last */
    int ghost;          /* that was eaten, or else was nearest to him; NO_GHOST if the maze has none */
    bool has_company;   /* others were eaten with it */
    Moment choice;      /* that ghost's last run at a junction before then; ORIGIN if it had none */
} DearestEvent;

/* Plays the game. Pills are too many to single out, and no one move gives away the bonus. */
DearestEvent find_dearest_event(const Match *match);
