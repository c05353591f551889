/* The commands for values that are shown after every motion. */
#pragma once

#include "command/command.h"

CommandHandler run_display, run_undisplay, info_display;

/* Those that the selected ghost's program has the names for. */
void show_displays(Console *console);
