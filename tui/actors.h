/* Draws what stands on the maze: ghosts, Lambda-Man and pins. Whatever is out of sight gets a pointer at the
 * edge. */
#pragma once

#include "tui/projection.h"
#include "tui/screen.h"

void draw_actors(const Screen *screen, const Projection *projection);
/* What stands for a ghost where there is one column for it: a digit, then a letter, then `=`. */
char ghost_letter(int ghost);
