/* The commands that move through time, or between ghosts. */
#pragma once

#include "command/command.h"

enum { BACKWARD = 1 << 8 }; /* added to a Motion, as a variant */

CommandHandler run_motion, run_run, run_until, run_animate, run_ghost;
