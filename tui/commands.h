/* Running a command from the screen, and making room for what it prints. */
#pragma once

#include "tui/screen.h"

enum { PROGRESS_DELAY = 150 }; /* milliseconds */

/* Call these before and after a command. `echoed` is the line to show after the prompt, or null. `moved` says
 * whether the command changed what the panes show. */
void screen_begin_command(Screen *screen, const char *echoed);
void screen_end_command(Screen *screen, bool moved);
/* Hides the prompt, and starts the wait after which progress is shown. */
void screen_set_running(Screen *screen);
/* Runs a command for a key or a click. */
__attribute__((format(printf, 2, 3))) void screen_command(Screen *screen, const char *format, ...);
/* Takes the files that have been saved, or shows why not. Returns whether there is anything new to draw. */
bool screen_take_saves(Screen *screen);
/* Closes the pager, and gives the console its usual size again. */
void screen_shrink_console(Screen *screen);
int64_t milliseconds_now(void);
