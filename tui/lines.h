/* Draws one line of source, or one instruction, with its gutter and its note. A long line is cut, unless it
 * is current or under the cursor. */
#pragma once

#include "debug/stops.h"
#include "tui/screen.h"

/* These return the number of rows drawn. The line is in the cursor's file. */
int draw_source_line(const Screen *screen, Pen pen, int number);
int draw_instruction(const Screen *screen, Pen pen, int address, bool under_its_line);
const Source *shown_file(const Screen *screen);
/* The breakpoint or dprintf to show for these instructions, or null. */
const Stop *breakpoint_at(const Screen *screen, const Set *addresses, FileLine line);
