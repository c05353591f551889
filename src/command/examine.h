/* The command `x`. */
#pragma once

#include "command/command.h"

CommandHandler run_examine;
