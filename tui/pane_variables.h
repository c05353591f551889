/* What the layout needs to know of the variables pane. */
#pragma once

#include "tui/screen.h"

/* All that it has to show, at that width. */
int variable_rows(const Screen *screen, int width);
