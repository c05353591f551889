/* The commands `pin` and `unpin`. */
#pragma once

#include "command/command.h"

CommandHandler run_pin, run_unpin, info_pins;
