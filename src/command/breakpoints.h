/* The commands that set stops: breakpoints, dprintfs, watchpoints and catchpoints. */
#pragma once

#include "command/command.h"
#include "stops/stop.h"

CommandHandler run_break, run_rbreak, run_dprintf, run_watch, run_catch;

/* The command that would set the stop again, without its condition. */
void format_stop(Text *out, const StopSpec *spec, bool names_program);
