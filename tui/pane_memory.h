/* What the layout needs to know of the memory pane. */
#pragma once

#include "tui/screen.h"

/* How many rows memory takes at that width. Unless `all`, it counts only rows with a named, changed or
 * non-zero cell. */
int memory_rows(const Screen *screen, int width, bool all);
