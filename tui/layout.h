/* Divides the terminal among the panes. A pane that gets no room is left out. */
#pragma once

#include "tui/screen.h"

enum { USUAL_MAZE_WIDTH = 26, BRIEF_GHOSTS_FROM_WIDTH = 40 };

/* Sets the area of each pane and bar, and the maze's zoom unless the user has chosen one. */
void screen_lay_out(Screen *screen);
/* The width of one entry in the ghosts' pane, when that puts several in a row. */
int brief_ghost_width(const Screen *screen);

static inline int digits_of(int byte) {
    return 1 + (byte >= 10) + (byte >= 100);
}

/* A pane's area without its title row. */
Rect pane_body(const Screen *screen, PaneId id);
/* The most rows of output that the console can show, when fully grown. */
int output_height(const Screen *screen);
