/* The timeline: a bar that shows where the present lies in all that has been played. */
#pragma once

#include "tui/screen.h"

void draw_timeline(const Screen *screen);
/* The tick that a column stands for. */
int timeline_tick_at(const Screen *screen, int column);
/* Goes to a tick, but no further than has been played. */
void screen_travel(Screen *screen, int tick);
