/* All that the console has printed, as lines that wrap to any width. scrollback_free() releases it. */
#pragma once

#include "base/alloc.h"
#include "tui/canvas.h"

enum { MAX_SCROLLBACK = 20000, MAX_LINE_BYTES = 2048 };

typedef struct {
    Text text;
    Style style;
} PrintedLine;

typedef struct {
    PrintedLine *lines; /* a ring */
    uint64_t count;     /* of all lines ever begun, including those that the ring has dropped */
    bool open;          /* whether the last one still lacks its newline */
} Scrollback;

void scrollback_add(Scrollback *scrollback, Style style, const char *text);
void scrollback_end_line(Scrollback *scrollback);
void scrollback_free(Scrollback *scrollback);
/* Adds the lines from number `first` on. */
void scrollback_format(Text *out, const Scrollback *scrollback, uint64_t first);
/* The rows taken by the lines from number `first` on. */
int scrollback_rows(const Scrollback *scrollback, uint64_t first, int width);
/* Draws upwards from the bottom of the area, leaving out the last `hidden` rows. */
void scrollback_draw(const Scrollback *scrollback, Rect area, int hidden);
