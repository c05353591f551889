/* The command `origin`. */
#pragma once

#include "command/command.h"

CommandHandler run_origin;
