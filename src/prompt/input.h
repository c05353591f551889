/* Waits for input from the terminal. */
#pragma once

#include <stdbool.h>

/* Bracketed paste: when it is on, the terminal sends pasted text between a start mark and an end mark. */
#define PASTE_MARKS_ON "\033[?2004h"
#define PASTE_MARKS_OFF "\033[?2004l"
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

/* Waits for input, a signal, or a time in milliseconds unless that is negative. Returns whether input came.
 * The wait lets in every signal, even those that are otherwise blocked. */
bool wait_for_input(int milliseconds);
