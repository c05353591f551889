/* What Lambda-Man is about to do, and what his program has done so far. */
#pragma once

#include "debug/session.h"

/* The runs are the session's, and last until its next motion or change. */
typedef struct {
    bool moves_again; /* before the game ends; if so: */
    int tick;         /* of that move */
    Pose from;        /* he may be sent home first */
    uint8_t request;  /* a direction, or STAY */
    bool is_blocked;  /* that is a wall */
    const PlayerRun
        *runs; /* his main, and then a step for each move up to that one; null without a program */
    size_t count;
    size_t oldest; /* the runs before this one have lost their DBUG lines */
} LambdamanReport;

/* His next move is found by playing ahead on another cursor, so the present does not move. */
bool session_lambdaman(Session *session, LambdamanReport *report, Text *error);
