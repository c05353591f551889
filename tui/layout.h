/* Shares the terminal among the panes. A pane that gets no room is left out. */
#pragma once

#include "tui/screen.h"

void screen_lay_out(Screen *screen);
/* Without its title row. */
Rect pane_body(const Screen *screen, PaneId id);
/* The most rows that the console can grow to show. */
int output_height(const Screen *screen);
