/* Redraws the screen. */
#pragma once

#include "tui/pane.h"

void screen_draw(Screen *screen);
/* Redraws only the console and the hint line, since the panes cannot be drawn in the middle of a motion. */
void screen_draw_progress(Screen *screen, int tick);
