/* Private to the debugger's interface: runs that end by budget or fault are silent in the game, so the user
 * hears of each place once. */
#pragma once

#include "debug/session.h"

/* Tells of the runs of the tick that has just ended. */
void tell_of_bad_runs(Session *session);
/* Returns whether this is the first that the user hears of the place where the ghost's latest run ended. */
bool bad_run_is_news(Session *session, int ghost);
/* Tells, once, that Lambda-Man's program has failed. */
void tell_of_player(Session *session);
