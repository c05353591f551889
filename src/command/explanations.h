/* `why` and `origin`. */
#pragma once

#include "command/command.h"

CommandHandler run_why, run_origin;
