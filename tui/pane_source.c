/* The source, with what this run did beside each line. A long line is cut, except under the cursor. */
#include <inttypes.h>
#include <string.h>

#include "command/wording.h"
#include "tui/commands.h"
#include "tui/pane_source.h"
#include "tui/syntax.h"

enum { ADDRESSES_FROM_WIDTH = 50, LONGEST_SHOWN = 4096, NOTE_COLUMN = 54, NO_ADDRESS = -1 };

typedef struct {
    int number, address; /* the address is NO_ADDRESS if it holds no instruction */
    bool current;
    Text text, note;
    uint8_t *styles;
    size_t code_length;
} Line;

static const Source *shown_file(const Screen *screen) {
    return program_file(screen->scene.program, screen->cursor.file);
}

static const Stop *breakpoint_at(const Screen *screen, int address) {
    const Stops *const stops = session_stops(screen->console->session);
    const Set addresses = address == NO_ADDRESS ? (Set){{0}} : set_of(address);
    const Stop *found = NULL;
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        if (stop_is_among(stop, screen->scene.program_index, &addresses) &&
            (!found || (stop->enabled && stop->spec.kind == STOP_BREAK)))
            found = stop;
    }
    return found;
}

static int first_address(Set addresses) {
    return set_size(&addresses) ? set_next(&addresses, 0) : NO_ADDRESS;
}

static void mark_matches(Line *line, const char *wanted) {
    const char *const text = text_string(&line->text);
    for (const char *match = text; *wanted && (match = strcasestr(match, wanted)); match += strlen(wanted))
        memset(line->styles + (match - text), STYLE_MATCH, strlen(wanted));
}

static Line prepare_line(const Screen *screen, int number) {
    const Scene *const scene = &screen->scene;
    const char *const source = source_line(shown_file(screen), number);
    Line line = {.number = number,
                 .address = first_address(
                     program_addresses_on(scene->program, (FileLine){screen->cursor.file, number}))};
    line.current = scene->running && line.address == scene->run.steps[scene->done].pc;
    char *const start = xstrndup(skip_spaces(source), LONGEST_SHOWN);
    text_add(&line.text, space_length(source) ? "  " : ""); /* columns are scarce, so any indent is two */
    text_add_displayable(&line.text, start);
    free(start);
    line.styles = xcalloc(line.text.length + 1, 1);
    line.code_length = colour_line(scene->program, line.text.bytes, line.styles);
    if (line.current)
        memset(line.styles, STYLE_CURRENT, line.text.length);
    mark_matches(&line, text_string(&screen->search));
    if (line.current || (line.address >= 0 && scene->latest[line.address] >= 0))
        explain_step(&line.note, scene->program,
                     &scene->run.steps[line.current ? scene->done : scene->latest[line.address]]);
    return line;
}

static void draw_heat(const Scene *scene, Pen *pen, int address) {
    static const char units[] = " kMGT";
    if (address < 0) {
        pen->x += 6;
        return;
    }
    uint64_t hottest = 0;
    for (int i = 0; i < scene->program->length; i++)
        hottest = MAX(hottest, scene->profile->counts[i]);
    uint64_t count = scene->profile->counts[address];
    const Style warm = count > hottest / 2 ? STYLE_ERROR : STYLE_NOTICE;
    const Style style = count > hottest / 8 ? warm : STYLE_DONE;
    size_t unit = 0;
    for (; count >= (unit ? 1000 : 10000); count /= 1000)
        unit++;
    if (unit)
        pen_printf(pen, style, "%3" PRIu64 "%c", count, units[MIN(unit, 4)]);
    else
        pen_printf(pen, count ? style : STYLE_FAINT, count ? "%4" PRIu64 : "   -", count);
    const bool one_way = profile_one_way(scene->profile, scene->program, address);
    pen_printf(pen, STYLE_BOLD, "%c ", one_way ? "FT"[scene->profile->jumps[address] > 0] : ' ');
}

static bool is_caller(const Scene *scene, int address) {
    for (size_t level = 1; scene->running && level < scene->backtrace.frames.count; level++)
        if (scene->backtrace.frames.items[level].address == address)
            return true;
    return false;
}

static void draw_gutter(const Screen *screen, Pen *pen, const Line *line) {
    const Scene *const scene = &screen->scene;
    const Stop *const stop = breakpoint_at(screen, line->address);
    const bool has_cursor =
        line->number == screen->cursor.line && screen->mode != MODE_PROMPT && screen->mode != MODE_ANIMATING;
    if (stop && stop->spec.kind == STOP_DPRINTF)
        pen_put(pen, stop->enabled ? STYLE_KEY : STYLE_FAINT, glyph("◆", "P"));
    else if (stop)
        pen_put(pen, STYLE_ERROR, stop->enabled ? glyph("●", "B") : glyph("○", "b"));
    pen->x = 1;
    if (line->current || is_caller(scene, line->address))
        pen_put(pen, STYLE_BOLD, line->current ? glyph("▶", ">") : glyph("▷", "}"));
    pen->x = 2;
    pen_printf(pen, has_cursor ? STYLE_FOCUS : STYLE_FAINT, "%*d",
               source_line_count(shown_file(screen)) > 999 ? 5 : 3, line->number);
    pen_put(pen, STYLE_ERROR,
            scene_warning(scene, (FileLine){screen->cursor.file, line->number}) ? "!" : " ");
    if (pen->area.width >= ADDRESSES_FROM_WIDTH)
        pen_printf(pen, STYLE_BORDER, line->address >= 0 ? "%3d " : "    ", line->address);
    if (scene->profile)
        draw_heat(scene, pen, line->address);
}

static void draw_text(Pen *pen, const Line *line, size_t start, size_t end) {
    while (start < end) {
        size_t next = start;
        while (next < end && line->styles[next] == line->styles[start])
            next++;
        pen_write(pen, line->styles[start], line->text.bytes + start, next - start);
        start = next;
    }
}

/* Notes line up near the code, or at the right edge if the pane is narrow. */
static void draw_note(Pen *pen, const Line *line) {
    const Style blank = line->current ? STYLE_CURRENT : STYLE_PLAIN;
    pen_fill(pen, blank, " ", MIN(MAX(NOTE_COLUMN, pen->x + 1), pen->area.width - (int)line->note.length));
    pen_put_cut(pen, line->current ? STYLE_CURRENT : STYLE_DONE, text_string(&line->note),
                pen->area.width - pen->x);
    pen_fill(pen, blank, " ", pen->area.width);
}

/* A note displaces the comment, but never the code. */
static void draw_cut(Pen pen, const Line *line) {
    const int room = pen.area.width - pen.x;
    const int beside_note =
        MAX(room - (int)line->note.length - 1, MIN(room, text_columns(line->text.bytes, line->code_length)));
    size_t end = text_fitting(line->text.bytes, line->note.length ? beside_note : room);
    const bool cut = end < (line->note.length ? line->code_length : line->text.length);
    if (end < line->text.length)
        end = cut ? text_fitting(line->text.bytes, room - 1) : line->code_length;
    draw_text(&pen, line, 0, end);
    pen_put(&pen, STYLE_FAINT, cut ? glyph("…", "~") : " ");
    draw_note(&pen, line);
}

/* Returns the rows that it took. */
static int draw_wrapped(Pen pen, const Line *line) {
    const Pen origin = pen;
    const int room = MAX(pen.area.width - pen.x, 2);
    for (size_t start = 0;; pen = pen_at(pen.area, origin.x, pen.y + 1)) {
        const size_t end = start + text_fitting(line->text.bytes + start, room);
        draw_text(&pen, line, start, end);
        start = end;
        if (start == line->text.length)
            break;
    }
    if (line->note.length && pen.x + (int)line->note.length >= pen.area.width) {
        pen_fill(&pen, line->current ? STYLE_CURRENT : STYLE_PLAIN, " ", pen.area.width);
        pen = pen_at(pen.area, origin.x, pen.y + 1);
    }
    draw_note(&pen, line);
    return pen.y - origin.y + 1;
}

static int draw_line(const Screen *screen, Rect body, int y, int number) {
    Line line = prepare_line(screen, number);
    Pen pen = pen_at(body, 0, y);
    int rows = 1;
    draw_gutter(screen, &pen, &line);
    if (number == screen->cursor.line || line.current)
        rows = draw_wrapped(pen, &line);
    else
        draw_cut(pen, &line);
    text_free(&line.text);
    text_free(&line.note);
    free(line.styles);
    return rows;
}

/* Drawing off the pane measures a line without showing it. */
static int rows_of(const Screen *screen, Rect body, int number) {
    return draw_line(screen, body, body.height, number);
}

static void draw(Screen *screen, Rect body) {
    PaneState *const pane = &screen->panes[PANE_SOURCE];
    const int count = source_line_count(shown_file(screen));
    const int height = MAX(body.height - rows_of(screen, body, screen->cursor.line) + 1, 1);
    pane->y = settle_scroll(pane->y, height, count, screen->cursor.line - 1, pane->follows);
    for (int y = 0, number = pane->y + 1; y < body.height && number <= count; number++)
        y += draw_line(screen, body, y, number);
}

static void title(const Screen *screen, Text *out) {
    const Scene *const scene = &screen->scene;
    text_add(out, source_basename(shown_file(screen)));
    if (scene->profile)
        text_printf(out, "  typical %d, worst %d", profile_median(scene->profile),
                    scene->profile->worst_steps);
    if (!scene->running) {
        text_add(out, scene->has_run ? "  (run ended)" : "  (not started)");
        return;
    }
    for (size_t level = 0; level < scene->backtrace.frames.count; level++) {
        text_add(out, level ? " < " : "  ");
        format_frame(out, scene->program, scene->backtrace.frames.items[level]);
    }
}

static void scroll(Screen *screen, PaneState *pane, int columns, int rows) {
    (void)columns;
    screen->cursor.line = MAX(1, MIN(screen->cursor.line + rows, source_line_count(shown_file(screen))));
    pane->y += abs(rows) > 1 ? rows : 0;
    pane->follows = true;
}

void source_toggle_breakpoint(Screen *screen, int line) {
    const Set addresses =
        program_addresses_from(screen->scene.program, &(FileLine){screen->cursor.file, line});
    const Stop *const stop = breakpoint_at(screen, first_address(addresses));
    screen_command(screen, "%s %d", stop && stop->spec.kind == STOP_BREAK ? "clear" : "break", line);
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
            screen->focus = PANE_SOURCE;
            return;
        }
    }
    text_set(&screen->message, "Not found: %s", text_string(&screen->search));
}

const Pane source_pane = {title, draw, scroll, click};
