/* The commands that draw the maze as text: `info maze` and `whatif`. */
#pragma once

#include "command/command.h"

CommandHandler info_maze, run_whatif;
