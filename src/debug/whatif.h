/* What the selected ghost would ask for, wherever Lambda-Man stood. */
#pragma once

#include "debug/session.h"

enum { NO_REQUEST = DIRECTION_COUNT };

typedef struct {
    uint8_t requests[MAX_SIDE][MAX_SIDE]; /* by y, then x; walls have NO_REQUEST */
} Whatif;

/* The run is the one for the ghost's next move, from its start, with the user's changes to it, in the world
 * as it is now. The session is not changed. */
void session_whatif(Session *session, Whatif *whatif);
