/* The commands that change the game or keep a value: `set`, `place` and `steer`. */
#pragma once

#include "command/command.h"

CommandHandler run_set, run_init, run_place, run_steer;
