/* What a ghost's next instruction will do, worked out from the instruction table without running it. */
#pragma once

#include "base/set.h"
#include "game/game.h"

typedef struct {
    Set reads, writes; /* cells */
} Effect;

Effect effect_of(const Game *game, int ghost);

/* The result of MOV or arithmetic before it wraps. A division by zero leaves its operand as it is. */
int unwrapped_result(const Instruction *instruction, int pc, const uint8_t *cells);
