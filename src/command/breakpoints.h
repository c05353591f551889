/* Turns a stop back into the command that sets it, for saving. */
#pragma once

#include "console/command.h"
#include "stops/stop.h"

/* The command that would set the stop again, without its condition. */
void format_stop(Text *out, const StopSpec *spec, bool names_program);
