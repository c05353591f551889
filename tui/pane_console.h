/* What commands print, and the prompt under it. The pane grows to show a long answer, and pages a longer. */
#pragma once

#include "tui/pane.h"

/* Returns whether the key was the pager's. */
bool console_page(Screen *screen, int key);
