/* A row of the source pane or the code pane has three parts:
 *
 * The gutter has a breakpoint's mark, an arrow for the current line or a caller, the line's number, `!` for a
 *   warning, the address, and the heat: the profile's count of executions.
 * The text is the line, coloured by syntax.c.
 * The note says what the line did when this run last executed it. The note is in brackets if that was in an
 *   older pass, such as an earlier turn of a loop; see timeline/passes.h. */
#include "tui/lines.h"

#include <inttypes.h>
#include <string.h>

#include "asm/renaming.h"
#include "console/naming.h"
#include "console/wording.h"
#include "tui/syntax.h"

enum { ADDRESSES_FROM_WIDTH = 50, MAX_SHOWN_BYTES = 4096, NOTE_COLUMN = 54 };

typedef struct {
    int number;  /* 0 for a single instruction */
    Set code;    /* the addresses of all its instructions */
    Set entries; /* the first address of each copy of it; a line of a macro has a copy for each use */
    int address; /* the one that this run executed last, or else the first; or NO_ADDRESS */
    bool current;
    bool older;         /* its note is from an older pass */
    bool jumped;        /* control has just come from it */
    bool shows_address; /* even in a narrow pane */
    Text text, note;
    Text short_note;    /* for when the note does not fit; it may be empty */
    uint8_t *styles;    /* a Style for each byte of the text */
    size_t code_length; /* the bytes of the text before its comment */
} ListingLine;

const Source *shown_file(const Screen *screen) {
    return program_file(screen->scene.program, screen->cursor.file);
}

/* A test and the jump that it does share addresses, but are two lines. */
const Stop *breakpoint_at(const Screen *screen, const Set *addresses, FileLine line) {
    const Set branches = line.line ? program_branches_for(screen->scene.program, line) : (Set){{0}};
    const Stops *const stops = session_stops(screen->console->session);
    const Stop *found = NULL;
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        if (stop_is_among(stop, screen->scene.program_index, addresses) &&
            (!line.line || set_size(&stop->if_taken) == set_size(&branches)) &&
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

/* Whether a step is part of that execution of the line: of its statement, or of a call that it made. */
static bool is_within(const Recording *run, int step, const Set *code, int depth, int statement) {
    const Step *here = &run->steps[step];
    while (here->depth > depth)
        here = &run->steps[here->frame];
    return here->depth == depth && set_has(code, here->pc) &&
           program_is_in_statement(run->program, here->pc, statement);
}

/* The statement on that line which led to the address: its own, or the use of a macro. */
static int statement_on(const Program *program, int address, FileLine place, bool *is_use) {
    const Position *const position = &program->positions[address];
    *is_use = false;
    for (int site = position->span.site; site != NO_SITE && !is_on_line(position->span, place);
         site = program->sites.items[site].span.site)
        if (is_on_line(program->sites.items[site].span, place)) {
            *is_use = true;
            return program->sites.items[site].statement;
        }
    return position->statement;
}

/* A call, or a use of a macro, is described by all that it does. Returns false, adding nothing, for any other
 * line, and for a call that never returns. */
static bool add_net_effect(ListingLine *line, const Recording *run, int step, FileLine place) {
    const Step *const here = &run->steps[step];
    bool is_use = false;
    const int statement = statement_on(run->program, here->pc, place, &is_use);
    const bool is_call = here->kind == STEP_CALL || run->program->positions[here->pc].form == FORM_CALL;
    if (!line->number || !(is_use || is_call))
        return false;
    int first = step;
    int end = step + 1;
    while (first > 0 && is_within(run, first - 1, &line->code, here->depth, statement))
        first--;
    while (end < run->count && is_within(run, end, &line->code, here->depth, statement))
        end++;
    if (run->steps[end - 1].depth > here->depth && end == run->count)
        return false;
    if (is_use && end == first + 1)
        return false;
    format_net_effect(&line->note, run, first, end);
    return true;
}

/* Without the words for its values' kinds, a note still has room for its end, which is the outcome. */
static void set_short_note(ListingLine *line, const Program *program, Step step) {
    for (int i = 0; i < MAX_OPERANDS; i++)
        step.operands[i].tag.meaning = MEANS_NOTHING;
    step.result_tags[0].meaning = MEANS_NOTHING;
    text_add(&line->short_note, line->older ? "(" : "");
    explain_step(&line->short_note, program, &step);
    text_add(&line->short_note, line->older ? ")" : "");
}

/* A line with several comparisons tells of each that was made. The present line tells of those still to come
 * too. */
static void explain_test_or_step(Text *out, const Recording *run, int step, bool is_whole_line) {
    const Position *const positions = run->program->positions;
    const int statement = positions[run->steps[step].pc].statement;
    if (!is_whole_line || !positions[run->steps[step].pc].clause ||
        positions[run->steps[step].pc].form != FORM_TEST) {
        explain_step(out, run->program, &run->steps[step]);
        return;
    }
    while (step > 0 &&
           (positions[run->steps[step].pc].clause > 1 || positions[run->steps[step].pc].form != FORM_TEST))
        step--;
    for (int clause = 0; step < run->count; step++) {
        const Position *const position = &positions[run->steps[step].pc];
        if (position->statement != statement || (position->form == FORM_TEST && position->clause <= clause))
            break;
        if (position->form != FORM_TEST)
            continue;
        text_add(out, clause ? ", " : "");
        explain_step(out, run->program, &run->steps[step]);
        clause = position->clause;
    }
}

/* The note describes the line's latest execution, or the one that is about to begin. */
static void set_note(ListingLine *line, const Scene *scene, FileLine place) {
    int latest = line->current ? scene->steps_done : -1;
    FOR_EACH(address, &line->code) {
        const Position *const position = &scene->program->positions[address];
        if (set_size(&line->code) == 1 || position->form != FORM_GLUE || !is_on_line(position->span, place))
            latest = MAX(latest, scene->latest_step[address]);
    }
    line->address = set_size(&line->code) ? set_next(&line->code, 0) : NO_ADDRESS;
    if (latest < 0)
        return;
    line->older = !line->current && scene->older[latest];
    line->jumped = scene->run.steps[latest].pc == scene->came_from;
    text_add(&line->note, line->older ? "(" : "");
    if (!add_net_effect(line, &scene->run, latest, place)) {
        line->address = scene->run.steps[latest].pc;
        explain_test_or_step(&line->note, &scene->run, latest, line->number != 0);
        set_short_note(line, scene->program, scene->run.steps[latest]);
    }
    text_add(&line->note, line->older ? ")" : "");
}

/* A line of bare numbers is shown with the names that lifting or the user has given. The caller frees it. */
static char *respelt_line(const Program *program, const Set *code, const char *source) {
    const Position *const position = set_size(code) == 1 ? &program->positions[set_next(code, 0)] : NULL;
    if (!position || !position->respelt || program_macro_site(program, position->span.site) != NO_SITE)
        return xstrdup(source);
    const int address = set_next(code, 0);
    const Symbol *const label = program_label_at(program, address);
    const bool shows_label = label && label->author != BY_SOURCE;
    const char *const start = source + position->span.column - 1;
    return xformat("%.*s%s%s%s%s", shows_label ? 0 : (int)(start - source), source,
                   shows_label ? label->spelling : "", shows_label ? ": " : "", position->written,
                   start + position->span.length);
}

static ListingLine prepare_line(const Screen *screen, int number) {
    const Scene *const scene = &screen->scene;
    const char *const source = source_line(shown_file(screen), number);
    const FileLine place = {screen->cursor.file, number};
    ListingLine line = {.number = number,
                        .code = program_code_on(scene->program, place),
                        .entries = program_addresses_on(scene->program, place),
                        .current = scene->running && is_on_line(scene->shown, place)};
    /* Any indent becomes two spaces, to save columns. */
    char *const shown = respelt_line(scene->program, &line.code, source);
    set_text(&line, screen, space_length(shown) ? "  " : "", shown);
    free(shown);
    set_note(&line, scene, place);
    return line;
}

static ListingLine prepare_instruction(const Screen *screen, int address, bool under_its_line) {
    const Scene *const scene = &screen->scene;
    ListingLine line = {.code = set_of(address),
                        .entries = set_of(address),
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

static Style heat_style(uint64_t count, uint64_t hottest) {
    if (count > hottest / 2)
        return STYLE_ERROR;
    return count > hottest / 8 ? STYLE_NOTICE : STYLE_DONE;
}

/* After the count comes T or F, for a branch whose condition was always true or always false. */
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
    const Style style = heat_style(count, hottest);
    size_t unit = 0;
    for (; count >= (unit ? 1000 : 10000); count /= 1000)
        unit++;
    if (unit)
        pen_printf(pen, style, "%3" PRIu64 "%c", count, units[MIN(unit, 4)]);
    else if (count)
        pen_printf(pen, style, "%4" PRIu64, count);
    else
        pen_put(pen, STYLE_FAINT, "   -");
    if (set_size(&line->entries) == 1 && profile_one_way(scene->profile, scene->program, address)) {
        const bool was_true =
            (scene->profile->jumps[address] > 0) != scene->program->positions[address].inverted;
        pen_put(pen, STYLE_BOLD, was_true ? "T " : "F ");
    } else {
        pen_put(pen, STYLE_BOLD, "  ");
    }
}

static bool is_caller(const Scene *scene, FileLine line) {
    for (size_t level = 1; scene->running && level < scene->backtrace.frames.count; level++)
        if (is_on_line(scene->backtrace.frames.items[level].span, line))
            return true;
    return false;
}

static void draw_gutter(const Screen *screen, Pen *pen, const ListingLine *line) {
    const Scene *const scene = &screen->scene;
    const FileLine place = {screen->cursor.file, line->number};
    const Stop *const stop = breakpoint_at(screen, &line->entries, place);
    const bool has_cursor =
        line->number == screen->cursor.line && !screen_is_playing(screen) &&
        (screen->mode != MODE_PROMPT || screen_has_focus_on(screen, PANE_SOURCE) ||
         session_frame_level(screen->console->session) || !is_on_line(scene->shown, place));
    if (stop && stop->spec.kind == STOP_DPRINTF)
        pen_put(pen, stop->enabled ? STYLE_KEY : STYLE_FAINT, glyph("◆", "P"));
    else if (stop)
        pen_put(pen, STYLE_ERROR, stop->enabled ? glyph("●", "B") : glyph("○", "b"));
    pen->x = 1;
    if (line->current)
        pen_put(pen, STYLE_BOLD, glyph("▶", ">"));
    else if (is_caller(scene, place))
        pen_put(pen, STYLE_BOLD, glyph("▷", "}"));
    else if (line->jumped)
        pen_put(pen, STYLE_NOTICE, glyph("↳", "~"));
    pen->x = 2;
    pen_printf(pen, has_cursor ? STYLE_FOCUS : STYLE_FAINT, "%*.0d",
               source_line_count(shown_file(screen)) > 999 ? 5 : 3, line->number);
    pen_put(pen, STYLE_ERROR, scene_warning(scene, place) ? "!" : " ");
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

/* Draws the line in one row. The note may push out the line's comment, but never its code. */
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

/* Returns the number of rows drawn. */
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

/* Frees the line, and returns the number of rows drawn. */
static int draw_prepared(const Screen *screen, Pen pen, ListingLine line) {
    int rows = 1;
    draw_gutter(screen, &pen, &line);
    if (line.number == screen->cursor.line || line.current) {
        rows = draw_wrapped(pen, &line);
    } else {
        const int room = pen.area.width - pen.x - text_columns(line.text.bytes, line.code_length) - 1;
        if (line.short_note.length && (int)line.note.length > room)
            text_set(&line.note, "%s", line.short_note.bytes);
        draw_cut(pen, &line);
    }
    text_free(&line.short_note);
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
