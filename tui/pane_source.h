/* What keys can ask of the source pane. */
#pragma once

#include "tui/pane.h"

void source_toggle_breakpoint(Screen *screen, int line);
void source_find(Screen *screen, int direction);
