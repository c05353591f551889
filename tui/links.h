/* Rows that lead somewhere. A row of the console that names a moment or a line leads there, and a row of the
 * Why pane leads to the moment of its line. The user clicks a row, or marks it with a key and presses Enter.
 * Each place that is left is remembered, so there is a way back. */
#pragma once

#include "tui/screen.h"

enum { LINK_KEY = 'r' };

/* These do nothing if the row leads nowhere. The line may be NO_LINE. */
void link_follow_line(Screen *screen, uint64_t number);
void link_follow_why_row(Screen *screen, int index);

/* For the single keys. The first marks the next row of the latest output or, if that has none or the focus is
 * there, of the Why pane. */
void link_mark_next(Screen *screen, int argument);
void link_follow_marked(Screen *screen, int argument);
void link_go_back(Screen *screen, int argument);

/* Whether it is one of those keys, which leave the latest output in view. */
static inline bool is_link_key(const Screen *screen, int key) {
    return key == LINK_KEY || key == '\x7f' || (key == '\r' && screen->links.marked_line != NO_LINE);
}
