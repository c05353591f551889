/* `name`. */
#pragma once

#include "command/command.h"

bool run_name(Console *console, const Command *command, const char *arguments);
