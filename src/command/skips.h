/* The command `skip`. */
#pragma once

#include "command/command.h"

CommandHandler run_skip, info_skip;
