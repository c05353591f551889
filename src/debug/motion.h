/* Every way of moving a session's present, forwards and backwards. */
#pragma once

#include "debug/session.h"

typedef enum {
    MOTION_STEP,
    MOTION_NEXT,
    MOTION_FINISH,
    MOTION_ONWARD, /* like next, but on through a loop until it reaches a later instruction */
    MOTION_MOVE,
    MOTION_CONTINUE,
} Motion;

typedef enum {
    ARRIVED,
    ARRIVED_AT_STOP, /* see the session's hits */
    ARRIVED_AT_END,
    ARRIVED_AT_START,
    INTERRUPTED,
} Arrival;

enum { MAX_COUNT = INT32_MAX };

Arrival session_move(Session *session, Motion motion, bool backward, int64_t count);
/* Plays on like `continue`, but no further than the goal. */
Arrival session_continue_to(Session *session, Goal goal);
/* Plays on like `continue`, but no further than the return of the selected ghost's innermost call. */
Arrival session_continue_in_frame(Session *session);
/* Jumps fire no stop, print nothing and count no hit. */
Arrival session_jump(Session *session, Goal goal);
/* To the selected ghost's first run at or after a tick. */
Arrival session_jump_to_tick(Session *session, int tick);
