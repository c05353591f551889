#include "tui/pane_console.h"

#include "tui/commands.h"
#include "tui/layout.h"
#include "tui/links.h"
#include "tui/prompt.h"

/* What the answer's box shows is not repeated here. */
static int hidden_rows(const Screen *screen) {
    if (screen->answer.height)
        return scrollback_rows(&screen->scrollback, screen->output_start, screen->whole.width);
    return screen->panes[PANE_CONSOLE].y;
}

static Rect above_prompt(Rect body) {
    return (Rect){body.x, body.y, body.width, body.height - 1};
}

static void draw(Screen *screen, Rect body) {
    scrollback_draw(&screen->scrollback, above_prompt(body), hidden_rows(screen), screen->links.marked_line);
    prompt_draw(screen, (Rect){body.x, body.y + body.height - 1, body.width, 1});
}

static void click(Screen *screen, Rect body, int x, int y) {
    (void)x;
    if (y < body.height - 1)
        link_follow_line(screen,
                         scrollback_line_at(&screen->scrollback, above_prompt(body), hidden_rows(screen), y));
}

/* pane->y counts the rows that are hidden below. The first step up only grows the console to full size. */
static void scroll(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)columns;
    const int total = scrollback_rows(&screen->scrollback, 0, screen->whole.width);
    if (rows < 0 && pane_body(screen, PANE_CONSOLE).height <= output_height(screen)) {
        screen->shows_output = true;
        screen->is_answer = false;
        screen->output_start =
            screen->scrollback.count - MIN(screen->scrollback.count, (uint64_t)output_height(screen));
        return;
    }
    if (rows > 0 && pane->y == 0)
        screen->shows_output = false;
    pane->y = MAX(0, MIN(pane->y - rows, total - output_height(screen)));
    screen->paging = pane->y > 0;
}

/* A key that is not the pager's closes it and then does its usual job, so typing ahead loses nothing. */
bool console_page(Screen *screen, int key) {
    PaneState *const pane = &screen->panes[PANE_CONSOLE];
    const bool at_console =
        !screen_has_focus_on(screen, screen->arrangement->focus) || screen->paging || screen->shows_output;
    const int page = output_height(screen);
    if (at_console && (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)) {
        scroll(screen, pane, 0, key == PRESS_PAGE_UP ? -page : page);
        return true;
    }
    if (screen->mode == MODE_KEYS && is_link_key(screen, key))
        return false;
    if (screen->paging && (key == ' ' || key == '\r')) {
        scroll(screen, pane, 0, page);
        return true;
    }
    if (screen->paging && (key == PRESS_UP || key == PRESS_DOWN)) {
        scroll(screen, pane, 0, step_y(key - PRESS_UP));
        return true;
    }
    const bool dismissed = (screen->paging || (screen->shows_output && screen->mode == MODE_KEYS)) &&
                           (key == PRESS_ESCAPE || key == 'q');
    screen->consumed_q |= dismissed && key == 'q';
    if (screen->paging || screen->mode == MODE_KEYS || key == PRESS_ESCAPE)
        screen_shrink_console(screen);
    return dismissed;
}

const Pane console_pane = {.draw = draw, .scroll = scroll, .click = click};
