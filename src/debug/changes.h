/* Changing the game at the present moment. A change drops the old future, and is made again whenever play
 * passes its moment. */
#pragma once

#include "debug/session.h"
#include "expr/expr.h"
#include "timeline/change.h"

enum { MAX_LIVES = 1000, MAX_FRIGHT = 1000000000, MAX_CHANGES = 1000000 };

/* The change's own moment is not used. A pose whose direction is STAY keeps the present one. */
bool session_change(Session *session, Change change, Text *error);
/* As an Assigner does, for the selected ghost. */
bool session_assign(Session *session, const Expr *target, int64_t value, Text *error);
/* Sets pc to where the selected frame would return to. */
bool session_return(Session *session, Text *error);
const Changes *session_changes(const Session *session);

/* Whether Lambda-Man is the player `keys`. */
bool session_can_steer(const Session *session);
/* The first of his moves that is not yet settled. */
int session_next_move(const Session *session);
/* Steerings outlast session_run() and reloads. */
bool session_steer(Session *session, Steering steering, Text *error);
const Steerings *session_steerings(const Session *session);
