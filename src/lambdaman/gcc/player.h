/* A player who runs a .gcc program. He borrows the code. */
#pragma once

#include "game/player.h"
#include "lambdaman/gcc/machine.h"

enum { GCC_MAIN_BUDGET = 184320000, GCC_STEP_BUDGET = 3072000 };

Player *gcc_player_new(const GccCode *code);
