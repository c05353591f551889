/* Draws the ghosts, Lambda-Man and the pins on the maze. One that is scrolled out of view gets an edge
 * marker: its label and an arrow, at the nearest edge of the pane. */
#pragma once

#include "tui/projection.h"
#include "tui/screen.h"

void draw_actors(const Screen *screen, const Projection *projection);
/* A ghost's index as one character: a digit, then a letter, and `=` when those run out. */
char ghost_letter(int ghost);
