/* A player who runs a .gcc program. He borrows the code. */
#pragma once

#include "game/player.h"
#include "lambdaman/gcc/machine.h"

Player *gcc_player_new(const GccCode *code);
