/* What the layout needs to know of the variables pane. */
#pragma once

#include "tui/screen.h"

/* The rows needed to show every display, pin and variable at that width. */
int variable_rows(const Screen *screen, int width);
