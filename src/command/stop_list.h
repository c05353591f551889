/* The commands that list, alter and delete the stops that have been set. */
#pragma once

#include "command/command.h"

typedef enum { SWITCH_DELETE, SWITCH_DISABLE, SWITCH_ENABLE } Switch;

CommandHandler run_switch_stops, run_clear, run_condition, run_ignore, run_commands, info_breakpoints,
    info_watchpoints;
