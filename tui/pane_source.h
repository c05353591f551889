/* What keys can ask of the source pane. */
#pragma once

#include "tui/pane.h"

void source_toggle_breakpoint(Screen *screen, int line);
void source_find(Screen *screen, int direction);
/* Runs a command that takes a location, on a line of the file that is shown. */
void source_command(Screen *screen, const char *command, int line);
void source_next_file(Screen *screen, int step);
