/* `game` and `verify`, with which a saved session opens its files. */
#pragma once

#include "command/command.h"

CommandHandler run_game, run_verify;
