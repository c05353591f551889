/* The source, which follows the present line or the cursor. */
#include "tui/pane_source.h"

#include <string.h>

#include "tui/commands.h"
#include "tui/lines.h"

/* Lists a line's instructions under it. If they do not all fit, it shows those around the current one. */
static int draw_expansion(const Screen *screen, Rect body, int y, Set code) {
    const int room = MAX(body.height - 3, 1);
    const int pc = screen->scene.game->ghosts[screen->scene.ghost].cpu.pc;
    const Set to_pc = set_range(0, pc);
    const Set past = set_common(code, &to_pc);
    int skipped = set_has(&code, pc) ? MIN(set_size(&past) - (room + 1) / 2, set_size(&code) - room) : 0;
    int rows = 0;
    FOR_EACH(address, &code)
        if (skipped-- <= 0 && rows < room)
            rows += draw_instruction(screen, pen_at(body, 0, y + rows), address, true);
    return rows;
}

/* Draws the errors of a saved text that go above or below a line of the loaded one. */
static int draw_errors(const Screen *screen, Rect body, int y, int number, bool above) {
    const WaitingEdit *const waiting = &screen->console->waiting;
    int rows = 0;
    for (const PlacedError *error = waiting->errors.items; error < LIST_END(waiting->errors); error++) {
        if (error->line != number || error->is_above != above ||
            strcmp(error->file, shown_file(screen)->name) != 0)
            continue;
        char *const lines = xstrdup(error->text);
        for (char *rest = lines; rest && *rest;) {
            Text shown = {0};
            text_add_displayable(&shown, strsep(&rest, "\n"));
            rows += draw_phrases(pen_at(body, 0, y + rows), STYLE_ERROR, text_string(&shown));
            text_free(&shown);
        }
        free(lines);
    }
    return rows;
}

static int draw_line(const Screen *screen, Rect body, int y, int number) {
    int rows = draw_errors(screen, body, y, number, true);
    rows += draw_source_line(screen, pen_at(body, 0, y + rows), number);
    if (screen->expands && number == screen->cursor.line)
        rows +=
            draw_expansion(screen, body, y + rows, program_code_on(screen->scene.program, screen->cursor));
    return rows + draw_errors(screen, body, y + rows, number, false);
}

/* Measures a line by drawing it below the pane, where it is clipped. */
static int rows_of(const Screen *screen, Rect body, int number) {
    return draw_line(screen, body, body.height, number);
}

static void draw(Screen *screen, Rect body) {
    PaneState *const pane = &screen->panes[PANE_SOURCE];
    const int count = source_line_count(shown_file(screen));
    const int height = MAX(body.height - rows_of(screen, body, screen->cursor.line) + 1, 1);
    pane->y = adjust_scroll(pane->y, height, count, screen->cursor.line - 1, pane->follows);
    for (int y = 0, number = pane->y + 1; y < body.height && number <= count; number++)
        y += draw_line(screen, body, y, number);
}

static void title(const Screen *screen, Text *out) {
    const Scene *const scene = &screen->scene;
    text_add(out, program_file_path(scene->program, screen->cursor.file));
    if (screen->console->waiting.reason)
        text_add(out, " (an edit waits)");
    if (screen->cursor.file == MAIN_FILE)
        text_printf(out, " %d/%d", scene->program->length, MAX_INSTRUCTIONS);
    if (scene->profile)
        text_printf(out, "  typical %d, worst %d", median_steps(scene->profile->lengths),
                    scene->profile->worst_steps);
    if (!scene->running) {
        text_add(out, scene->has_run ? "  (run ended)" : "  (not started)");
        return;
    }
    for (size_t level = 0; level < scene->backtrace.frames.count; level++) {
        text_add(out, level ? " < " : "  ");
        format_frame(out, scene->program, scene->backtrace.frames.items[level]);
    }
    if (scene->came_from != NO_ADDRESS)
        text_printf(out, "  %s from %s", glyph("↳", "~"),
                    program_line_name(scene->program, scene->came_from).text);
}

/* Moves the cursor. The view moves too for a page or the wheel, but for an arrow only follows the cursor. */
static void scroll(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)columns;
    screen->cursor.line = MAX(1, MIN(screen->cursor.line + rows, source_line_count(shown_file(screen))));
    if (abs(rows) > 1)
        pane->y += rows;
    pane->follows = true;
}

void source_command(Screen *screen, const char *command, int line) {
    screen_command(screen, "%s #%d:%s:%d", command, screen->scene.program_index,
                   program_file_path(screen->scene.program, screen->cursor.file), line);
}

void source_toggle_breakpoint(Screen *screen, int line) {
    const Set addresses =
        program_addresses_from(screen->scene.program, &(FileLine){screen->cursor.file, line});
    const Stop *const stop = breakpoint_at(screen, &addresses, (FileLine){screen->cursor.file, line});
    source_command(screen, stop && stop->spec.kind == STOP_BREAK ? "clear" : "break", line);
}

void source_next_file(Screen *screen, int step) {
    const int file = (screen->cursor.file + step) % program_file_count(screen->scene.program);
    screen->cursor = (FileLine){file, 1};
    for (size_t level = screen->scene.backtrace.frames.count; level-- > 0;)
        if (screen->scene.backtrace.frames.items[level].span.file == file)
            screen->cursor = line_of(screen->scene.backtrace.frames.items[level].span);
    screen->panes[PANE_SOURCE].follows = true;
}

static void click(Screen *screen, Rect body, int x, int y) {
    (void)x;
    int number = screen->panes[PANE_SOURCE].y + 1;
    for (int bottom = rows_of(screen, body, number); bottom <= y; bottom += rows_of(screen, body, number))
        number++;
    if (number <= source_line_count(shown_file(screen)))
        source_toggle_breakpoint(screen, number);
}

void source_find(Screen *screen, int direction) {
    const Source *const source = shown_file(screen);
    const int count = source_line_count(source);
    for (int n = 1; n <= count && screen->search.length; n++) {
        const int number = (screen->cursor.line - 1 + count + n * direction) % count + 1;
        if (strcasestr(source_line(source, number), screen->search.bytes)) {
            screen->cursor.line = number;
            screen->panes[PANE_SOURCE].follows = true;
            screen->arrangement->focus = PANE_SOURCE;
            return;
        }
    }
    text_set(&screen->message, "Not found: %s", text_string(&screen->search));
}

const Pane source_pane = {.title = title, .draw = draw, .scroll = scroll, .click = click};
