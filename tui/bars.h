/* The title bar and the hint line. */
#pragma once

#include "tui/screen.h"

void draw_title_bar(const Screen *screen);
void draw_hints(Screen *screen);
