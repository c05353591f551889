/* The frames of `animate`, and the keys that steer Lambda-Man during them. */
#pragma once

#include "tui/screen.h"

/* The front end's hook; `context` is the Screen. */
bool show_frame(void *context, int milliseconds);
/* Whether a key is an arrow that was meant to steer a game which has just stopped. Call it for every key. */
bool is_late_arrow(Screen *screen, int key);
