/* The commands that show and test values. */
#pragma once

#include "command/command.h"

CommandHandler run_print, run_output, run_printf, run_echo, run_assert, run_whatis, show_values,
    show_convenience;
