/* The console pane: the output of commands, and the prompt under it. It grows to show long output, and pages
 * what still does not fit. */
#pragma once

#include "tui/pane.h"

/* Offers a key to the pager. Returns whether the pager used it up. */
bool console_page(Screen *screen, int key);
