/* Every way of moving a session's present, forwards and backwards. */
#pragma once

#include "debug/arrival.h"
#include "debug/marks.h"
#include "debug/session.h"

typedef enum {
    MOTION_INSTRUCTION,
    MOTION_STEP, /* the same, but over what is skipped */
    MOTION_LINE, /* steps forwards until it leaves the line, or jumps back within it */
    MOTION_NEXT,
    MOTION_FINISH,
    MOTION_UNTIL, /* like next, but on through a loop until it reaches a later instruction */
    MOTION_MOVE,
    MOTION_CHOICE, /* to the start of a run that has more than one legal move */
    MOTION_CONTINUE,
} Motion;

enum { MAX_COUNT = INT32_MAX };

/* In all but MOTION_CONTINUE, only the selected ghost's stops fire. */
Arrival session_move(Session *session, Motion motion, bool back, int64_t count);
/* Continues, but no further than so many of the selected ghost's runs or, if `to_death`, the next death. That
 * is then shown, and counts as ARRIVED. */
Arrival session_continue_for(Session *session, int runs, bool to_death);
/* Continues until the selected ghost reaches a location, or its innermost call returns. */
bool session_until(Session *session, const Location *location, Arrival *arrival, Text *error);
/* Drops the changes and the stops' hits, and continues from the origin. */
Arrival session_run(Session *session);
/* The same, but it only goes to the start. */
Arrival session_restart(Session *session);
/* Goes to a checkpoint, with its changes instead of the present ones. */
Arrival session_restore(Session *session, const Mark *checkpoint);
/* Continues after the user has set pc. As in gdb, a breakpoint there fires at once. */
Arrival session_continue_from_jump(Session *session);
/* Fires no stop, prints nothing and counts no hit. If the game has no such moment, it goes to the next. */
Arrival session_goto(Session *session, Destination destination);
/* A new session is at the origin, so that a search sees the first run's stops. A user begins here. */
void session_go_to_start(Session *session);
