/* All that the console has printed, as lines that wrap to any width. scrollback_free() releases it. */
#pragma once

#include "base/alloc.h"
#include "timeline/moment.h"
#include "tui/canvas.h"

enum { MAX_SCROLLBACK = 20000, MAX_LINE_BYTES = 2048 };

typedef struct {
    Text text;
    Style style;
    int program; /* whose lines it means, if it names any */
    bool has_moment;
    Moment moment; /* that it leads to, although its text does not say so */
} PrintedLine;

typedef struct {
    PrintedLine *lines; /* a ring */
    uint64_t count;     /* of all lines ever begun, including those that the ring has dropped */
    bool open;          /* whether the last one still lacks its newline */
    /* For the lines that are added: */
    int program;
    const Moment *moment; /* may be null */
} Scrollback;

#define NO_LINE UINT64_MAX

void scrollback_add(Scrollback *scrollback, Style style, const char *text);
void scrollback_end_line(Scrollback *scrollback);
void scrollback_free(Scrollback *scrollback);
/* Adds the lines from number `first` on. */
void scrollback_format(Text *out, const Scrollback *scrollback, uint64_t first);
/* The rows taken by the lines from number `first` on. */
int scrollback_rows(const Scrollback *scrollback, uint64_t first, int width);
/* Draws upwards from the bottom of the area, leaving out the last `hidden` rows. The line `marked` is
 * highlighted. */
void scrollback_draw(const Scrollback *scrollback, Rect area, int hidden, uint64_t marked);
/* The number of the line that is so drawn in a row of the area, or NO_LINE. */
uint64_t scrollback_line_at(const Scrollback *scrollback, Rect area, int hidden, int y);
/* Null if there is no such line, or the ring has dropped it. */
const PrintedLine *scrollback_line(const Scrollback *scrollback, uint64_t number);
