/* Whether a ghost would go round one loop for ever, if Lambda-Man and the other ghosts stayed where they are.
 */
#pragma once

#include "game/game.h"

/* It looks only while he stands still, and only now and then, because it takes many runs. */
bool may_see_circling(const Game *game, int ghost);
/* Ask at the start of a run, with code that does not print. Returns the length of the loop in moves, or 0. */
int circling_length(const Game *game, int ghost, const Code *code);
