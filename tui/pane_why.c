/* The rows of `why` for the selected ghost, which follow it from run to run. */
#include "tui/links.h"
#include "tui/pane.h"

static void title(const Screen *screen, Text *out) {
    (void)screen;
    text_add(out, "Why");
}

static Style style_of(const Screen *screen, int index) {
    static const Style styles[] = {[ROW_HEADING] = STYLE_PLAIN,
                                   [ROW_MOVE] = STYLE_BOLD,
                                   [ROW_LOST_WAY] = STYLE_PLAIN,
                                   [ROW_PLAIN_WAY] = STYLE_FAINT,
                                   [ROW_NOTE] = STYLE_NOTICE};
    return index && index == screen->links.marked_row ? STYLE_CURRENT
                                                      : styles[why_row_kind(&screen->scene.why, index)];
}

/* File names are the user's text. Returns how many rows it took. */
static int draw_row(const Screen *screen, Pen pen, int index) {
    Text shown = {0};
    text_add_displayable(&shown, screen->scene.why.rows[index].text.bytes);
    const int rows = draw_phrases(pen, style_of(screen, index), shown.bytes);
    text_free(&shown);
    return rows;
}

/* The rows that the first so many take. */
static int height_of(const Screen *screen, int width, int count) {
    int height = 0;
    for (int i = 0; i < count; i++)
        height += draw_row(screen, pen_at((Rect){.width = width}, 0, 0), i);
    return height;
}

/* It has a row to spare, so that the panes above it seldom change size from one run to the next. */
static int rows(const Screen *screen, int width) {
    enum { USUAL_ROWS = 6 };
    return screen_wants_why(screen) ? MAX(height_of(screen, width, screen->scene.why.count), USUAL_ROWS) : 0;
}

static void draw(Screen *screen, Rect body) {
    PaneState *const pane = &screen->panes[PANE_WHY];
    const int count = screen->scene.why.count;
    const int marked = MIN(screen->links.marked_row, count);
    pane->y = adjust_scroll(pane->y, body.height, height_of(screen, body.width, count),
                            height_of(screen, body.width, marked), pane->follows);
    for (int i = 0, y = -pane->y; i < count; i++)
        y += draw_row(screen, pen_at(body, 0, y), i);
    if (!count)
        draw_phrases(pen_at(body, 0, 0), STYLE_FAINT, "The game ends before this ghost moves.");
}

static void click(Screen *screen, Rect body, int x, int y) {
    (void)x;
    for (int i = 0; i < screen->scene.why.count; i++)
        if (height_of(screen, body.width, i + 1) > y + screen->panes[PANE_WHY].y) {
            link_follow_why_row(screen, i);
            return;
        }
}

const Pane why_pane = {
    .title = title, .draw = draw, .scroll = scroll_by_offset, .click = click, .rows = rows};
