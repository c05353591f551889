#include "tui/answer.h"

#include "tui/links.h"

static Rect body_of(Rect box) {
    return (Rect){box.x, box.y + 1, box.width, box.height - 1};
}

/* The box may have rows to spare, and the text stays at its top. */
static Rect text_area(const Screen *screen) {
    Rect area = body_of(screen->answer);
    area.height = scrollback_rows(&screen->scrollback, screen->output_start, area.width);
    return area;
}

void answer_draw(const Screen *screen) {
    if (screen->answer.height)
        scrollback_draw(&screen->scrollback, text_area(screen), 0, screen->links.marked_line);
}

void answer_click(Screen *screen, int y) {
    const Rect area = text_area(screen);
    if (y >= area.y && y < area.y + area.height)
        link_follow_line(screen, scrollback_line_at(&screen->scrollback, area, 0, y - area.y));
}
