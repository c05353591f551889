/* The ncurses front end. */
#pragma once

#include "prompt/editor.h"

/* Runs until the user quits. Returns false, having done nothing, if the terminal cannot show the screen. */
bool tui_run(Console *console, Startup *startup, const void *context);
