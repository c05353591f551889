/* What the layout needs to know of the memory pane. */
#pragma once

#include "tui/screen.h"

/* At that width: all of them, or only those with a name, a change or a byte that is not 0. */
int memory_rows(const Screen *screen, int width, bool all);
