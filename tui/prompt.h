/* readline, drawn in the console pane. */
#pragma once

#include "tui/screen.h"

void prompt_open(Screen *screen);
void prompt_close(void);
void prompt_press(Screen *screen, int key);
/* Inserts text, whose lines then wait for Enter. */
void prompt_paste(const char *text);
void prompt_draw(Screen *screen, Rect row);
