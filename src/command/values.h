/* The commands that show and test values. */
#pragma once

#include "command/command.h"

CommandHandler run_print, run_printf, run_echo, run_examine, run_assert;
