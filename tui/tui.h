/* The ncurses front end. */
#pragma once

#include "prompt/editor.h"

/* Whether standard output is a terminal that can show the screen. */
bool tui_is_possible(void);
/* Runs until the user quits or no longer wants the screen. Returns false, having done nothing, if it cannot
 * start. */
bool tui_run(Console *console, Startup *startup, const void *context);
