/* What a ghost's next instruction will do, worked out from the instruction table without running it. */
#pragma once

#include "base/set.h"
#include "game/game.h"

typedef struct {
    Set reads, writes; /* cells */
} Effect;

Effect effect_of(const Game *game, int ghost);
