#include "tui/lines.h"

#include <inttypes.h>
#include <string.h>

#include "asm/renaming.h"
#include "console/wording.h"
#include "tui/syntax.h"

enum { ADDRESSES_FROM_WIDTH = 50, MAX_SHOWN_BYTES = 4096, NOTE_COLUMN = 54 };

typedef struct {
    int number;  /* 0 for a row of an expansion */
    Set code;    /* all its instructions */
    Set entries; /* the first of each use */
    int address; /* of the one that this run has come to, or else the first; or NO_ADDRESS */
    bool current;
    bool older;  /* its note is from an older pass */
    bool jumped; /* control has just come from it */
    bool shows_address;
    Text text, note;
    uint8_t *styles;
    size_t code_length;
} ListingLine;

const Source *shown_file(const Screen *screen) {
    return program_file(screen->scene.program, screen->cursor.file);
}

const Stop *breakpoint_at(const Screen *screen, const Set *addresses) {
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

static void mark_matches(ListingLine *line, const char *wanted) {
    const char *const text = text_string(&line->text);
    for (const char *match = text; *wanted && (match = strcasestr(match, wanted)); match += strlen(wanted))
        memset(line->styles + (match - text), STYLE_MATCH, strlen(wanted));
}

static void set_text(ListingLine *line, const Screen *screen, const char *indent, const char *source) {
    char *const start = xstrndup(skip_spaces(source), MAX_SHOWN_BYTES);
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
static void set_note(ListingLine *line, const Scene *scene, FileLine place) {
    int latest = line->current ? scene->steps_done : -1;
    FOR_EACH(address, &line->code) {
        const Position *const position = &scene->program->positions[address];
        if (set_size(&line->code) == 1 || (is_on_line(position->span, place) && position->form != FORM_GLUE))
            latest = MAX(latest, scene->latest_step[address]);
    }
    line->address = set_size(&line->code) ? set_next(&line->code, 0) : NO_ADDRESS;
    if (latest < 0)
        return;
    line->address = scene->run.steps[latest].pc;
    line->older = !line->current && scene->older[latest];
    line->jumped = line->address == scene->came_from;
    text_add(&line->note, line->older ? "(" : "");
    explain_step(&line->note, scene->program, &scene->run.steps[latest]);
    text_add(&line->note, line->older ? ")" : "");
}

static ListingLine prepare_line(const Screen *screen, int number) {
    const Scene *const scene = &screen->scene;
    const char *const source = source_line(shown_file(screen), number);
    const FileLine place = {screen->cursor.file, number};
    ListingLine line = {number, program_code_on(scene->program, place),
                        program_addresses_on(scene->program, place),
                        .current = scene->running && is_on_line(scene->shown, place)};
    set_text(&line, screen, space_length(source) ? "  " : "",
             source); /* columns are scarce, so any indent is two */
    set_note(&line, scene, place);
    return line;
}

static ListingLine prepare_instruction(const Screen *screen, int address, bool under_its_line) {
    const Scene *const scene = &screen->scene;
    ListingLine line = {0, set_of(address), set_of(address),
                        .current = scene->running && scene->run.steps[scene->steps_done].pc == address,
                        .shows_address = !under_its_line};
    const Symbol *const label = under_its_line ? NULL : program_label_at(scene->program, address);
    Text text = {0};
    if (label)
        text_printf(&text, "%s: ", label->spelling);
    format_named_instruction(&text, scene->program, address);
    const char *const indent = label ? "" : "  ";
    set_text(&line, screen, under_its_line ? glyph("  ┆ ", "  | ") : indent, text.bytes);
    set_note(&line, scene, (FileLine){0});
    text_free(&text);
    return line;
}

static void draw_heat(const Scene *scene, Pen *pen, const ListingLine *line) {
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

static void draw_gutter(const Screen *screen, Pen *pen, const ListingLine *line) {
    const Scene *const scene = &screen->scene;
    const Stop *const stop = breakpoint_at(screen, &line->entries);
    const bool has_cursor = line->number == screen->cursor.line && !screen_is_playing(screen) &&
                            (screen->mode != MODE_PROMPT || screen_has_focus_on(screen, PANE_SOURCE) ||
                             session_frame_level(screen->console->session));
    if (stop && stop->spec.kind == STOP_DPRINTF)
        pen_put(pen, stop->enabled ? STYLE_KEY : STYLE_FAINT, glyph("◆", "P"));
    else if (stop)
        pen_put(pen, STYLE_ERROR, stop->enabled ? glyph("●", "B") : glyph("○", "b"));
    pen->x = 1;
    if (line->current || is_caller(scene, (FileLine){screen->cursor.file, line->number}))
        pen_put(pen, STYLE_BOLD, line->current ? glyph("▶", ">") : glyph("▷", "}"));
    else if (line->jumped)
        pen_put(pen, STYLE_NOTICE, glyph("↳", "~"));
    pen->x = 2;
    pen_printf(pen, has_cursor ? STYLE_FOCUS : STYLE_FAINT, "%*.0d",
               source_line_count(shown_file(screen)) > 999 ? 5 : 3, line->number);
    pen_put(pen, STYLE_ERROR,
            scene_warning(scene, (FileLine){screen->cursor.file, line->number}) ? "!" : " ");
    if (pen->area.width >= ADDRESSES_FROM_WIDTH || line->shows_address)
        pen_printf(pen, STYLE_BORDER, line->address >= 0 ? "%3d " : "    ", line->address);
    if (scene->profile)
        draw_heat(scene, pen, line);
}

static void draw_text(Pen *pen, const ListingLine *line, size_t start, size_t end) {
    while (start < end) {
        size_t next = start;
        while (next < end && line->styles[next] == line->styles[start])
            next++;
        pen_write(pen, line->styles[start], line->text.bytes + start, next - start);
        start = next;
    }
}

/* Notes line up near the code, or at the right edge if the pane is narrow. */
static void draw_note(Pen *pen, const ListingLine *line) {
    const Style blank = line->current ? STYLE_CURRENT : STYLE_PLAIN;
    const Style past = line->older ? STYLE_OLDER : STYLE_DONE;
    pen_fill(pen, blank, " ", MIN(MAX(NOTE_COLUMN, pen->x + 1), pen->area.width - (int)line->note.length));
    pen_put_cut(pen, line->current ? STYLE_CURRENT : past, text_string(&line->note),
                pen->area.width - pen->x);
    pen_fill(pen, blank, " ", pen->area.width);
}

/* A note displaces the comment, but never the code. */
static void draw_cut(Pen pen, const ListingLine *line) {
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
static int draw_wrapped(Pen pen, const ListingLine *line) {
    const Pen origin = pen;
    const int room = MAX(pen.area.width - pen.x, 2);
    for (size_t start = 0;; pen = pen_at(pen.area, origin.x, pen.y + 1)) {
        const size_t end = start + text_wrapping(line->text.bytes + start, room);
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
static int draw_prepared(const Screen *screen, Pen pen, ListingLine line) {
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

int draw_source_line(const Screen *screen, Pen pen, int number) {
    return draw_prepared(screen, pen, prepare_line(screen, number));
}

int draw_instruction(const Screen *screen, Pen pen, int address, bool under_its_line) {
    return draw_prepared(screen, pen, prepare_instruction(screen, address, under_its_line));
}
