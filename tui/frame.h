/* Draws a whole frame. */
#pragma once

#include "tui/pane.h"

void screen_draw(Screen *screen);
/* Redraws only what can be shown in the middle of a motion. */
void screen_draw_progress(Screen *screen, int tick);
