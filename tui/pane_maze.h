/* What keys can ask of the maze pane. */
#pragma once

#include "tui/pane.h"

void maze_zoom(Screen *screen, int change);
