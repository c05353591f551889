/* The command `why`. */
#pragma once

#include "command/command.h"

CommandHandler run_why;
