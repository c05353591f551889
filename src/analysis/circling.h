/* Whether a ghost would go round one loop for ever, if Lambda-Man and the other ghosts stayed where they are.
 */
#pragma once

#include "game/game.h"

/* Circling takes many runs to detect, so it is looked for only now and then, while Lambda-Man stands
 * still. */
bool may_see_circling(const Game *game, int ghost);
/* Ask at the start of a run, with code that does not print. Returns the length of the loop in moves, or 0. */
int circling_length(const Game *game, int ghost, const Code *code);
