/* Prints the values of the user's displays. */
#pragma once

#include "console/console.h"
#include "debug/displays.h"

/* Returns false, adding nothing, if the display uses a name that the selected program lacks. */
bool format_display(Text *out, const Console *console, const Display *display);
void show_display(Console *console, const Display *display, Tone tone);
/* Shows them all, as after a motion. */
void show_displays(Console *console);
