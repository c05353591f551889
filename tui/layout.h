/* Shares the terminal among the panes. A pane that gets no room is left out. */
#pragma once

#include "tui/screen.h"

enum { USUAL_MAZE_WIDTH = 26, BRIEF_GHOSTS_FROM_WIDTH = 40 };

/* This also finds the maze's zoom, unless the user has chosen one. */
void screen_lay_out(Screen *screen);
/* Of one entry, where the ghosts' pane has several in a row. */
int brief_ghost_width(const Screen *screen);

static inline int digits_of(int byte) {
    return 1 + (byte >= 10) + (byte >= 100);
}

/* Without its title row. */
Rect pane_body(const Screen *screen, PaneId id);
/* The most rows that the console can grow to show. */
int output_height(const Screen *screen);
