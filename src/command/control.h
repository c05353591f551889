/* The commands that choose, repeat or make up others. */
#pragma once

#include "command/command.h"

CommandHandler run_if, run_while, run_escape, run_misplaced, run_eval, run_thread;
