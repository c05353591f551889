/* What keys can ask of the maze pane. */
#pragma once

#include "tui/pane.h"

/* Zooms out for 1 and in for -1. With 0, the layout chooses the zoom again. */
void maze_zoom(Screen *screen, int change);
