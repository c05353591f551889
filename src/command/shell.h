/* The commands that start the shell. It gets only what the user typed for it; output reaches it as input. */
#pragma once

#include "command/command.h"

CommandHandler run_shell, run_pipe;
