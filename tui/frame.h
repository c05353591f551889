/* Draws a whole frame, from the table of panes. */
#pragma once

#include "tui/pane.h"

extern const Pane *const panes[PANE_COUNT];

void screen_draw(Screen *screen);
/* Redraws only what can be shown in the middle of a motion. */
void screen_draw_progress(Screen *screen, int tick);
