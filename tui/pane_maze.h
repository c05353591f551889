/* What keys can ask of the maze pane. */
#pragma once

#include "tui/pane.h"

/* With no change, the zoom is left to the layout again. */
void maze_zoom(Screen *screen, int change);
