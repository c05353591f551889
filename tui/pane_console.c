/* What commands print, and the prompt under it. The pane grows to show a long answer, and pages a longer. */
#include "prompt/editor.h"
#include "tui/screen.h"

static int output_height(const Screen *screen) {
    return MAX(
        screen->whole.height - screen->title.height - screen->timeline.height - screen->hint.height - 1, 1);
}

static void draw(Screen *screen, Rect body) {
    scrollback_draw(&screen->scrollback, (Rect){body.x, body.y, body.width, body.height - 1},
                    screen->panes[PANE_CONSOLE].y);
    prompt_draw(screen, (Rect){body.x, body.y + body.height - 1, body.width, 1});
}

/* Its position counts the rows that are hidden below. The first step up only fills the screen. */
static void scroll(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)columns;
    const int total = scrollback_rows(&screen->scrollback, 0, screen->whole.width);
    if (rows < 0 && pane_body(screen, PANE_CONSOLE).height <= output_height(screen)) {
        screen->shows_output = true;
        screen->output_start =
            screen->scrollback.count - MIN(screen->scrollback.count, (uint64_t)output_height(screen));
        return;
    }
    if (rows > 0 && pane->y == 0)
        screen->shows_output = false;
    pane->y = MAX(0, MIN(pane->y - rows, total - output_height(screen)));
    screen->paging = pane->y > 0;
}

void console_settle(Screen *screen) {
    screen->paging = screen->shows_output = false;
    screen->panes[PANE_CONSOLE].y = 0;
}

/* Any other key leaves the pager and then does its usual job, so typing ahead loses nothing. */
bool console_page(Screen *screen, int key) {
    PaneState *const pane = &screen->panes[PANE_CONSOLE];
    const bool at_console = screen->mode == MODE_PROMPT || screen->paging || screen->shows_output;
    const int page = output_height(screen);
    if (at_console && (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)) {
        scroll(screen, pane, 0, key == PRESS_PAGE_UP ? -page : page);
        return true;
    }
    if (screen->paging && (key == ' ' || key == '\r' || key == PRESS_UP || key == PRESS_DOWN)) {
        scroll(screen, pane, 0, key == ' ' || key == '\r' ? page : step_y(key - PRESS_UP));
        return true;
    }
    const bool dismissed = (screen->paging || (screen->shows_output && screen->mode == MODE_KEYS)) &&
                           (key == PRESS_ESCAPE || (key == 'q' && !terminal_has_input()));
    if (screen->paging || screen->mode == MODE_KEYS || key == PRESS_ESCAPE)
        console_settle(screen);
    return dismissed;
}

void screen_begin_command(Screen *screen, const char *echoed) {
    console_settle(screen);
    scrollback_end_line(&screen->scrollback);
    screen->output_start = screen->scrollback.count;
    if (!echoed)
        return;
    char *const line = xformat("%s%s\n", console_prompt(screen->console), echoed);
    scrollback_add(&screen->scrollback, STYLE_FAINT, line);
    free(line);
    screen->output_start++;
}

/* After a motion the panes matter more than a long trace, so that is left in the scrollback. */
void screen_end_command(Screen *screen, bool moved) {
    enum { LONGEST_REPORT = 7 };
    screen_refresh(screen);
    const int rows = scrollback_rows(&screen->scrollback, screen->output_start, screen->whole.width);
    screen->shows_output = !moved || rows <= LONGEST_REPORT;
    if (!screen->shows_output && rows >= pane_body(screen, PANE_CONSOLE).height)
        text_set(&screen->message, "%d lines were printed; PgUp shows them.", rows);
    screen->panes[PANE_CONSOLE].y = screen->shows_output ? MAX(rows - output_height(screen), 0) : 0;
    screen->paging = screen->panes[PANE_CONSOLE].y > 0;
    screen->shows_output &= rows >= pane_body(screen, PANE_CONSOLE).height;
}

void screen_command(Screen *screen, const char *format, ...) {
    const Mode mode = screen->mode;
    const uint64_t revision = screen->console->revision;
    Text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    console_cancel(screen->console);
    screen_begin_command(screen, NULL);
    screen_set_running(screen);
    console_execute(screen->console, command.bytes);
    console_show_error(screen->console);
    interrupted = 0;
    screen->mode = mode;
    screen_end_command(screen, screen->console->revision != revision);
    text_free(&command);
}

const Pane console_pane = {NULL, draw, scroll, NULL};
