/* The answer of `why` is about the maze and the present line, so it must not cover them, as other long output
 * does. Where the console is too small for it, it is shown in a box under the source, in place of the
 * registers and the variables. */
#pragma once

#include "tui/screen.h"

/* Draws the box's text, if there is a box. */
void answer_draw(const Screen *screen);
void answer_click(Screen *screen, int y);
