/* The source, with what this run did beside each line. A long line is cut, except under the cursor. */
#include <inttypes.h>
#include <string.h>

#include "asm/renaming.h"
#include "command/wording.h"
#include "tui/commands.h"
#include "tui/pane_source.h"
#include "tui/syntax.h"

enum { ADDRESSES_FROM_WIDTH = 50, LONGEST_SHOWN = 4096, NOTE_COLUMN = 54 };

typedef struct {
    int number;  /* 0 for a row of an expansion */
    Set code;    /* all its instructions */
    Set entries; /* the first of each use */
    int address; /* of the one that this run has come to, or else the first; or NO_ADDRESS */
    bool current;
    Text text, note;
    uint8_t *styles;
    size_t code_length;
} Line;

static const Source *shown_file(const Screen *screen) {
    return program_file(screen->scene.program, screen->cursor.file);
}

static const Stop *breakpoint_at(const Screen *screen, const Set *addresses) {
    const Stops *const stops = session_stops(screen->console->session);
    const Stop *found = NULL;
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        if (stop_is_among(stop, screen->scene.program_index, addresses) &&
            (!found || (stop->enabled && stop->spec.kind == STOP_BREAK)))
            found = stop;
    }
    return found;
}

static void mark_matches(Line *line, const char *wanted) {
    const char *const text = text_string(&line->text);
    for (const char *match = text; *wanted && (match = strcasestr(match, wanted)); match += strlen(wanted))
        memset(line->styles + (match - text), STYLE_MATCH, strlen(wanted));
}

static void set_text(Line *line, const Screen *screen, const char *indent, const char *source) {
    char *const start = xstrndup(skip_spaces(source), LONGEST_SHOWN);
    text_add(&line->text, indent);
    text_add_displayable(&line->text, start);
    free(start);
    line->styles = xcalloc(line->text.length + 1, 1);
    line->code_length = colour_line(screen->scene.program, line->text.bytes, line->styles);
    if (line->current)
        memset(line->styles, STYLE_CURRENT, line->text.length);
    mark_matches(line, text_string(&screen->search));
}

/* The note is of the line's latest step. A macro that has come and gone did too much for one. */
static void set_note(Line *line, const Scene *scene, FileLine place) {
    int latest = line->current ? scene->done : -1;
    FOR_EACH(address, &line->code) {
        const Position *const position = &scene->program->positions[address];
        if (set_size(&line->code) == 1 || (is_on_line(position->span, place) && position->form != FORM_GLUE))
            latest = MAX(latest, scene->latest[address]);
    }
    line->address = set_size(&line->code) ? set_next(&line->code, 0) : NO_ADDRESS;
    if (latest < 0)
        return;
    line->address = scene->run.steps[latest].pc;
    explain_step(&line->note, scene->program, &scene->run.steps[latest]);
}

static Line prepare_line(const Screen *screen, int number) {
    const Scene *const scene = &screen->scene;
    const char *const source = source_line(shown_file(screen), number);
    const FileLine place = {screen->cursor.file, number};
    Line line = {number, program_code_on(scene->program, place), program_addresses_on(scene->program, place),
                 .current = scene->running && is_on_line(scene->shown, place)};
    set_text(&line, screen, space_length(source) ? "  " : "",
             source); /* columns are scarce, so any indent is two */
    set_note(&line, scene, place);
    return line;
}

static Line prepare_instruction(const Screen *screen, int address) {
    const Scene *const scene = &screen->scene;
    Line line = {0, set_of(address), set_of(address),
                 .current = scene->running && scene->run.steps[scene->done].pc == address};
    Text text = {0};
    format_named_instruction(&text, scene->program, address);
    set_text(&line, screen, glyph("  ┆ ", "  | "), text.bytes);
    set_note(&line, scene, (FileLine){0});
    text_free(&text);
    return line;
}

static void draw_heat(const Scene *scene, Pen *pen, const Line *line) {
    static const char units[] = " kMGT";
    const int address = line->address;
    if (address == NO_ADDRESS) {
        pen->x += 6;
        return;
    }
    uint64_t hottest = 0;
    for (int i = 0; i < scene->program->length; i++)
        hottest = MAX(hottest, scene->profile->counts[i]);
    uint64_t count = set_size(&line->entries) ? 0 : scene->profile->counts[address];
    FOR_EACH(entry, &line->entries)
        count += scene->profile->counts[entry];
    const Style warm = count > hottest / 2 ? STYLE_ERROR : STYLE_NOTICE;
    const Style style = count > hottest / 8 ? warm : STYLE_DONE;
    size_t unit = 0;
    for (; count >= (unit ? 1000 : 10000); count /= 1000)
        unit++;
    if (unit)
        pen_printf(pen, style, "%3" PRIu64 "%c", count, units[MIN(unit, 4)]);
    else
        pen_printf(pen, count ? style : STYLE_FAINT, count ? "%4" PRIu64 : "   -", count);
    const bool one_way =
        set_size(&line->entries) == 1 && profile_one_way(scene->profile, scene->program, address);
    pen_printf(pen, STYLE_BOLD, "%c ",
               one_way
                   ? "FT"[(scene->profile->jumps[address] > 0) != scene->program->positions[address].inverted]
                   : ' ');
}

static bool is_caller(const Scene *scene, FileLine line) {
    for (size_t level = 1; scene->running && level < scene->backtrace.frames.count; level++)
        if (is_on_line(scene->backtrace.frames.items[level].span, line))
            return true;
    return false;
}

static void draw_gutter(const Screen *screen, Pen *pen, const Line *line) {
    const Scene *const scene = &screen->scene;
    const Stop *const stop = breakpoint_at(screen, &line->entries);
    const bool has_cursor =
        line->number == screen->cursor.line && screen->mode != MODE_PROMPT && screen->mode != MODE_ANIMATING;
    if (stop && stop->spec.kind == STOP_DPRINTF)
        pen_put(pen, stop->enabled ? STYLE_KEY : STYLE_FAINT, glyph("◆", "P"));
    else if (stop)
        pen_put(pen, STYLE_ERROR, stop->enabled ? glyph("●", "B") : glyph("○", "b"));
    pen->x = 1;
    if (line->current || is_caller(scene, (FileLine){screen->cursor.file, line->number}))
        pen_put(pen, STYLE_BOLD, line->current ? glyph("▶", ">") : glyph("▷", "}"));
    pen->x = 2;
    pen_printf(pen, has_cursor ? STYLE_FOCUS : STYLE_FAINT, "%*.0d",
               source_line_count(shown_file(screen)) > 999 ? 5 : 3, line->number);
    pen_put(pen, STYLE_ERROR,
            scene_warning(scene, (FileLine){screen->cursor.file, line->number}) ? "!" : " ");
    if (pen->area.width >= ADDRESSES_FROM_WIDTH)
        pen_printf(pen, STYLE_BORDER, line->address >= 0 ? "%3d " : "    ", line->address);
    if (scene->profile)
        draw_heat(scene, pen, line);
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

/* Frees the line, and returns the rows that it took. */
static int draw_prepared(const Screen *screen, Pen pen, Line line) {
    int rows = 1;
    draw_gutter(screen, &pen, &line);
    if (line.number == screen->cursor.line || line.current)
        rows = draw_wrapped(pen, &line);
    else
        draw_cut(pen, &line);
    text_free(&line.text);
    text_free(&line.note);
    free(line.styles);
    return rows;
}

/* Of an expansion that is too long for the pane, this is the part around the present instruction. */
static int draw_expansion(const Screen *screen, Rect body, int y, Set code) {
    const int room = MAX(body.height - 3, 1);
    const int pc = screen->scene.game->ghosts[screen->scene.ghost].cpu.pc;
    const Set to_pc = set_range(0, pc);
    const Set past = set_common(code, &to_pc);
    int skipped = set_has(&code, pc) ? MIN(set_size(&past) - (room + 1) / 2, set_size(&code) - room) : 0;
    int rows = 0;
    FOR_EACH(address, &code)
        if (skipped-- <= 0 && rows < room)
            rows += draw_prepared(screen, pen_at(body, 0, y + rows), prepare_instruction(screen, address));
    return rows;
}

static int draw_line(const Screen *screen, Rect body, int y, int number) {
    const Line line = prepare_line(screen, number);
    const int rows = draw_prepared(screen, pen_at(body, 0, y), line);
    return screen->expands && number == screen->cursor.line
               ? rows + draw_expansion(screen, body, y + rows, line.code)
               : rows;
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
    text_add(out, program_file_path(scene->program, screen->cursor.file));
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

void source_command(Screen *screen, const char *command, int line) {
    screen_command(screen, "%s #%d:%s:%d", command, screen->scene.program_index,
                   program_file_path(screen->scene.program, screen->cursor.file), line);
}

void source_toggle_breakpoint(Screen *screen, int line) {
    const Set addresses =
        program_addresses_from(screen->scene.program, &(FileLine){screen->cursor.file, line});
    const Stop *const stop = breakpoint_at(screen, &addresses);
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
            screen->focus = PANE_SOURCE;
            return;
        }
    }
    text_set(&screen->message, "Not found: %s", text_string(&screen->search));
}

const Pane source_pane = {title, draw, scroll, click};
