#include "tui/redraw.h"

#include "tui/answer.h"
#include "tui/bars.h"
#include "tui/layout.h"
#include "tui/timeline.h"

static void draw_border(const Screen *screen, Rect area, const char *title, Style style) {
    Text shown = {0};
    text_add_displayable(&shown, title);
    Pen pen = pen_at(area, 0, 0);
    pen_put(&pen, STYLE_BORDER, glyph("─", "-"));
    pen_put(&pen, style, " ");
    pen_put_cut(&pen, style, text_string(&shown), area.width - 3);
    pen_put(&pen, style, " ");
    pen_fill(&pen, STYLE_BORDER, glyph("─", "-"), area.width);
    for (int y = 0; y < area.height && area.x > 0; y++) {
        const char *const corner = area.y == screen->title.height ? "┬" : "├";
        pen = pen_at(screen->whole, area.x - 1, area.y + y);
        pen_put(&pen, STYLE_BORDER, y == 0 ? glyph(corner, "+") : glyph("│", "|"));
    }

    text_free(&shown);
}

static void draw_console(Screen *screen) {
    canvas_clear(screen->panes[PANE_CONSOLE].area);
    console_pane.draw(screen, screen->panes[PANE_CONSOLE].area);
}

void screen_draw(Screen *screen) {
    screen_refresh(screen);
    screen->cursor_x = -1;
    canvas_clear(screen->whole);
    for (PaneId id = 0; id < PANE_CONSOLE; id++) {
        const Rect body = pane_body(screen, id);
        if (body.width <= 0 || body.height <= 0)
            continue;
        screen->panes[id].type->draw(screen, body);
        screen->panes[id].follows = false;
        Text title = {0};
        screen->panes[id].type->title(screen, &title);
        draw_border(screen, screen->panes[id].area, text_string(&title),
                    screen_has_focus_on(screen, id) ? STYLE_FOCUS : STYLE_TITLE);
        text_free(&title);
    }
    if (screen->answer.height)
        draw_border(screen, screen->answer, "Answer", STYLE_TITLE);
    answer_draw(screen);
    draw_console(screen);
    draw_title_bar(screen);
    draw_timeline(screen);
    draw_hints(screen);
    canvas_show(screen->cursor_x, screen->cursor_y);
}

void screen_draw_progress(Screen *screen, int tick) {
    Pen pen = pen_at(screen->hint, 0, 0);
    draw_console(screen);
    pen_printf(&pen, STYLE_BAR, " Running: tick %d. Ctrl-C interrupts.", tick);
    pen_fill(&pen, STYLE_BAR, " ", screen->hint.width);
    canvas_show(-1, 0);
}
