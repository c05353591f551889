/* Runs that end by budget or fault are silent in the game. The user hears of each place once. */
#pragma once

#include "debug/session.h"

/* Tells of the runs of the tick that has just ended. */
void notice_mishaps(Session *session);
/* Returns whether this is the first that the user hears of the place where the ghost's latest run ended. */
bool notice_is_news(Session *session, int ghost);
/* Tells, once, that Lambda-Man's program has failed. */
void notice_player(Session *session);
