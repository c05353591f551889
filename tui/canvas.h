/* Draws text, clipped to rectangles, in styles that suit any terminal. Panes draw only through this. */
#pragma once

#include "base/text.h"

typedef struct {
    int x, y, width, height;
} Rect;

enum { GHOST_COLOURS = 6 };

typedef enum {
    STYLE_PLAIN,
    STYLE_FAINT,
    STYLE_BOLD,
    STYLE_BAR,
    STYLE_ALERT,
    STYLE_BORDER,
    STYLE_TITLE,
    STYLE_FOCUS,
    STYLE_KEY,
    STYLE_ERROR,
    STYLE_NOTICE,
    STYLE_CHANGED,
    STYLE_CURRENT,
    STYLE_MATCH,
    STYLE_MNEMONIC,
    STYLE_LABEL,
    STYLE_NAME,
    STYLE_NUMBER,
    STYLE_COMMENT,
    STYLE_DONE,
    STYLE_OLDER,
    STYLE_NAMED_CELL,
    STYLE_WALL,
    STYLE_PILL,
    STYLE_POWER,
    STYLE_PROBED,
    STYLE_LAMBDAMAN,
    STYLE_PIN,
    STYLE_WHATIF, /* one for each direction */
    STYLE_GHOST = STYLE_WHATIF + 4,
    STYLE_GHOST_TEXT = STYLE_GHOST + GHOST_COLOURS,
    STYLE_FRIGHT = STYLE_GHOST_TEXT + GHOST_COLOURS,
    STYLE_COUNT = STYLE_FRIGHT + GHOST_COLOURS
} Style;

/* A place to write, which moves right as it is used. */
typedef struct {
    Rect area;
    int x, y; /* within the area */
} Pen;

void canvas_init(void);
Rect canvas_whole(void);
/* Sends the terminal what has changed. A negative column hides the cursor. */
void canvas_show(int cursor_x, int cursor_y);
void canvas_clear(Rect area);
/* Returns `unicode` in a UTF-8 locale, and otherwise `ascii`. */
const char *glyph(const char *unicode, const char *ascii);

static inline Pen pen_at(Rect area, int x, int y) {
    return (Pen){area, x, y};
}

static inline bool rect_holds(Rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

void pen_write(Pen *pen, Style style, const char *text, size_t length);
void pen_put(Pen *pen, Style style, const char *text);
__attribute__((format(printf, 3, 4))) void pen_printf(Pen *pen, Style style, const char *format, ...);
/* Writes at most `columns`, and ends with an ellipsis if the text is cut. */
void pen_put_cut(Pen *pen, Style style, const char *text, int columns);
/* Repeats a one-column text up to a column. */
void pen_fill(Pen *pen, Style style, const char *text, int end);

int text_columns(const char *text, size_t length);
/* How many bytes fit in so many columns. */
size_t text_fitting(const char *text, int columns);
/* How many bytes go in the first row when the text is wrapped. It breaks after a space if one is near. */
size_t text_wrapping(const char *text, int width);
/* Draws a line from the left edge, broken between phrases where it is too long, and returns how many rows it
 * took. */
int draw_phrases(Pen pen, Style style, const char *text);
/* How many rows that would be. */
static inline int phrase_rows(const char *text, int width) {
    return draw_phrases(pen_at((Rect){.width = width}, 0, 0), STYLE_PLAIN, text);
}
/* Adds users' text with its control characters spelt out and its tabs expanded. */
void text_add_displayable(Text *out, const char *text);
