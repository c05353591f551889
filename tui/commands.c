#include "tui/commands.h"

#include <string.h>
#include <time.h>

#include "base/interrupt.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "console/reloading.h"
#include "debug/collisions.h"
#include "tui/layout.h"

int64_t milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void screen_set_running(Screen *screen) {
    screen->mode = MODE_RUNNING;
    screen->next_frame = milliseconds_now() + PROGRESS_DELAY;
}

void screen_shrink_console(Screen *screen) {
    screen->paging = screen->shows_output = false;
    screen->panes[PANE_CONSOLE].y = 0;
}

void screen_begin_command(Screen *screen, const char *echoed) {
    screen_shrink_console(screen);
    screen->links.marked_line = NO_LINE;
    screen->links.marked_row = 0;
    screen->console->has_explained = false;
    scrollback_end_line(&screen->scrollback);
    screen->output_start = screen->scrollback.count;
    if (!echoed)
        return;
    char *const line = xformat("%s%s\n", console_prompt(screen->console), echoed);
    scrollback_add(&screen->scrollback, STYLE_FAINT, line);
    free(line);
    screen->output_start++;
}

/* Grows the console to show the command's output, and pages it if it is still too long. After a motion the
 * panes matter more, so long output stays in the scrollback, and no output may cover a collision. */
void screen_end_command(Screen *screen, bool moved) {
    enum { MAX_ROWS_AFTER_MOTION = 7 };
    screen_refresh(screen);
    const int rows = scrollback_rows(&screen->scrollback, screen->output_start, screen->whole.width);
    screen->shows_output =
        !moved || (rows <= MAX_ROWS_AFTER_MOTION && !session_shows_collision(screen->console->session));
    if (!screen->shows_output && rows >= pane_body(screen, PANE_CONSOLE).height)
        text_set(&screen->message, "%d lines were printed; PgUp shows them.", rows);
    const int overflow = rows - output_height(screen);
    screen->paging = screen->shows_output && screen->console->settings.pagination && overflow > 0;
    screen->panes[PANE_CONSOLE].y = screen->paging ? overflow : 0;
    screen->output_is_of_motion = moved;
    screen->is_answer = screen->console->has_explained && !moved;
    screen->shows_output &= rows >= pane_body(screen, PANE_CONSOLE).height;
}

void screen_command(Screen *screen, const char *format, ...) {
    const Mode mode = screen->mode;
    const uint64_t revision = session_revision(screen->console->session).views;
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
    screen_end_command(screen, session_revision(screen->console->session).views != revision);
    text_free(&command);
}

static void show_error(Screen *screen, const PlacedError *error) {
    const Program *const program = screen->scene.program;
    for (int file = 0; file < program_file_count(program); file++) {
        if (strcmp(program_file(program, file)->name, error->file) != 0)
            continue;
        screen->cursor = (FileLine){file, error->line};
        screen->panes[PANE_SOURCE].follows = true;
        screen_shrink_console(screen); /* or it would cover the same errors in the source */
        text_clear(&screen->message);
    }
}

bool screen_take_saves(Screen *screen) {
    const Mode mode = screen->mode;
    const uint64_t start = screen->scrollback.count;
    const WaitingEdit *const waiting = &screen->console->waiting;
    const bool had_errors = waiting->errors.count;
    if (interrupted)
        return false;
    screen_set_running(screen);
    const SavesOutcome outcome = console_take_saves(screen->console, true);
    screen->mode = mode;
    if (outcome == SAVES_AS_BEFORE)
        return false;
    interrupted = 0;
    screen_begin_command(screen, NULL);
    screen->output_start = start;
    screen_end_command(screen, true);
    if (waiting->errors.count)
        show_error(screen, &waiting->errors.items[0]);
    else if (had_errors)
        screen_follow_frame(screen);
    return true;
}
