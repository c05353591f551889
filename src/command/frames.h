/* The commands about frames, and those that move pc. */
#pragma once

#include "command/command.h"

CommandHandler run_backtrace, run_frame, run_climb, run_return, run_jump, info_frame, info_args;
