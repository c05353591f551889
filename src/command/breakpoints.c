/* The commands that set stops: breakpoints, dprintfs, watchpoints and catchpoints. */
#include "command/breakpoints.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "command/handlers.h"
#include "console/arguments.h"
#include "console/locations.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/frames.h"
#include "debug/values.h"

static StopSpec begin_spec(const Console *console, StopKind kind, bool temporary) {
    StopSpec spec =
        stop_spec(kind, session_program_index(console->session, session_selected(console->session)));
    spec.temporary = temporary;
    return spec;
}

static bool take_ghost_clause(Console *console, const char **cursor, StopSpec *spec) {
    return !(take_word(cursor, "ghost") || take_word(cursor, "thread")) ||
           take_ghost(console, cursor, &spec->ghost);
}

static bool take_clauses(Console *console, const char *cursor, StopSpec *spec) {
    if (!take_ghost_clause(console, &cursor, spec))
        return false;
    if (!take_word(&cursor, "if"))
        return at_end(console, cursor);
    spec->condition = xstrdup(cursor);
    return true;
}

void format_stop(Text *out, const StopSpec *spec, bool names_program) {
    text_printf(out, "%s%s ",
                spec->temporary && (spec->kind == STOP_BREAK || spec->kind == STOP_CATCH) ? "t" : "",
                stop_kinds[spec->kind].command);
    if (has_location(spec) && (names_program || spec->location.file))
        text_printf(out, "#%d:", spec->location.program);
    if (has_location(spec))
        format_location(out, &spec->location);
    else
        text_add(out, spec->kind == STOP_CATCH ? events[spec->event].name : spec->subject);
    if (spec->interrupt != ANY_INTERRUPT)
        text_printf(out, " %d", spec->interrupt);
    if (spec->ghost != ANY_GHOST)
        text_printf(out, " ghost %d", spec->ghost);
    if (spec->kind == STOP_DPRINTF)
        text_printf(out, ",%s", spec->subject);
}

static void announce(Console *console, const Stop *stop) {
    const Program *const program = session_match(console->session)->programs[stop->spec.location.program];
    Text text = {0};
    format_title(&text, stop);
    if (has_location(&stop->spec)) {
        const int address = set_next(&stop->addresses, 0);
        const Span span = location_span(&stop->spec.location, program, address);
        text_printf(&text, " at %d: file %s, line %d.", address, program_file_path(program, span.file),
                    span.line);
        if (set_size(&stop->addresses) > 1)
            text_printf(&text, " (%d locations)", set_size(&stop->addresses));
    } else if (is_watch(&stop->spec)) {
        text_printf(&text, ": %s", stop->spec.subject);
    }
    text_add(&text, "\n");
    say_text(console, &text);
}

/* Adds and announces the stop, if it was parsed. Frees the spec either way. */
static bool finish_stop(Console *console, StopSpec *spec, bool parsed, bool named_file) {
    const Stop *stop = NULL;
    if (parsed && session_set_stop_program(console->session, spec, named_file, &console->error))
        stop = session_add_stop(console->session, spec, &console->error);
    stop_spec_free(spec);
    if (stop && !stop->lost)
        announce(console, stop);
    if (stop && stop->condition && stop->condition->uses.unset && !console->script.is_session)
        notify(console,
               "Note: a $name in that condition has no value yet; 'set' it before the stop is reached.\n");
    return stop;
}

/* Tells the clause in `break ghost 1` from a label called ghost, as in `break ghost if a`. */
static bool starts_clause(const char *cursor) {
    const bool keyword =
        take_word(&cursor, "if") || take_word(&cursor, "ghost") || take_word(&cursor, "thread");
    return keyword && *cursor && !take_word(&cursor, "if") && !take_word(&cursor, "ghost");
}

static bool names_file(const char *start, const char *end) {
    start = unprefixed_name(start + (*start == '\''));
    return start < end && memchr(start, ':', (size_t)(end - start));
}

/* With no location, `break` takes the present line or, in an outer frame, the address where that resumes. */
static void choose_default_location(Session *session, StopSpec *spec) {
    spec->location = session_present_line(session, spec->ghost);
    if (session_frame_level(session) && session_is_running(session) &&
        spec->location.program == session_program_index(session, session_selected(session))) {
        spec->location.kind = LOCATION_ADDRESS;
        spec->location.number = session_resume_address(session);
    }
}

bool run_break(Console *console, const Command *command, const char *arguments) {
    StopSpec spec = begin_spec(console, STOP_BREAK, command->variant);
    const char *cursor = arguments;
    const bool bare = !*cursor || starts_clause(cursor);
    const bool parsed =
        (bare || take_location(console, &cursor, &spec.location)) && take_clauses(console, cursor, &spec);
    if (bare)
        choose_default_location(console->session, &spec);
    return finish_stop(console, &spec, parsed, names_file(arguments, cursor));
}

static bool break_at_label(Console *console, const Symbol *label) {
    StopSpec spec = begin_spec(console, STOP_BREAK, false);
    char *const name = xformat("%s%s", symbol_is_local(label) ? "" : GLOBAL_PREFIX, label->spelling);
    session_find_label(console->session, &spec.location, name, false);
    free(name);
    const bool added = finish_stop(console, &spec, true, false);
    if (added)
        say(console, "%s:\n", label->spelling);
    return added;
}

/* One breakpoint covers a label in every use of its macro, and several labels at one address. */
bool run_rbreak(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Program *const program = session_program(console->session);
    const Stops *const stops = session_stops(console->session);
    Set covered = set_range(program->length, MAX_INSTRUCTIONS);
    const int last = stops->last_number;
    regex_t pattern;
    if (!pattern_compile(&pattern, arguments, &console->error))
        return false;
    bool added = true;
    for (size_t i = 0; i < program->symbols.count && added; i++) {
        const Symbol *const label = &program->symbols.items[i];
        if (!symbol_is_listed_label(program, label) || set_has(&covered, label->address) ||
            !pattern_matches(&pattern, bare_name(label->spelling)))
            continue;
        added = break_at_label(console, label);
        if (added)
            set_join(&covered, &stops->list.items[stops->list.count - 1]->addresses);
    }
    regfree(&pattern);
    if (!added)
        return false;
    return stops->last_number > last || reject(console, "No label of %s matches.", program->source->name);
}

bool run_dprintf(Console *console, const Command *command, const char *arguments) {
    StopSpec spec = begin_spec(console, STOP_DPRINTF, false);
    const char *cursor = arguments;
    bool parsed =
        take_location(console, &cursor, &spec.location) && take_ghost_clause(console, &cursor, &spec);
    if (parsed && *cursor != ',')
        parsed = reject_usage(console, command);
    if (parsed)
        spec.subject = xstrdup(skip_spaces(cursor + 1));
    return finish_stop(console, &spec, parsed, names_file(arguments, cursor));
}

/* Finds where a watch's expression ends and its clauses begin. It cannot be parsed yet, because a later
 * `ghost N` chooses the program whose names it uses. */
static const char *end_of_subject(const char *cursor) {
    for (bool quoted = false; *cursor; cursor++) {
        quoted ^= *cursor == '\'';
        const char *next = skip_spaces(cursor);
        if (!quoted && next > cursor &&
            (take_word(&next, "if") || take_word(&next, "ghost") || take_word(&next, "thread")))
            break;
    }
    return cursor;
}

/* Replaces an expression with the cells that it stands for now. */
static bool locate_subject(Console *console, StopSpec *spec) {
    ShownValue value;
    Text cells = {0};
    if (!session_inspect(console->session, spec->subject, &value, &console->error))
        return false;
    if (value.cell == NO_CELL)
        return reject(console, "Only a register or memory has a location.");
    if (value.cell < CELL_MEMORY)
        format_qualified_operand(&cells, session_program(console->session), cell_operand(value.cell));
    else
        format_operand(&cells, cell_operand(value.cell));
    if (value.length)
        text_printf(&cells, "@%d", value.length);
    free(spec->subject);
    spec->subject = text_take(&cells);
    return true;
}

bool run_watch(Console *console, const Command *command, const char *arguments) {
    const bool locates =
        strpbrk(arguments, " \t") && (take_word(&arguments, "-l") || take_word(&arguments, "-location"));
    if (!*arguments)
        return reject_usage(console, command);
    StopSpec spec = begin_spec(console, (StopKind)command->variant, false);
    const char *const end = end_of_subject(arguments);
    spec.subject = xstrndup(arguments, (size_t)(end - arguments));
    bool parsed = take_clauses(console, skip_spaces(end), &spec);
    if (parsed && locates)
        parsed = locate_subject(console, &spec);
    return finish_stop(console, &spec, parsed, false);
}

static bool take_event(Console *console, const char **cursor, StopSpec *spec) {
    Text names = {0};
    for (spec->event = 0; spec->event < EVENT_COUNT && !take_word(cursor, events[spec->event].name);
         spec->event++)
        text_printf(&names, "%s%s", spec->event ? ", " : "", events[spec->event].name);
    const bool known = spec->event < EVENT_COUNT || reject(console, "The events are: %s.", names.bytes);
    text_free(&names);
    if (spec->event == EVENT_INT && isdigit((unsigned char)**cursor))
        return take_number(console, cursor, "The interrupt", 0, INTERRUPT_COUNT - 1, &spec->interrupt);
    return known;
}

bool run_catch(Console *console, const Command *command, const char *arguments) {
    StopSpec spec = begin_spec(console, STOP_CATCH, command->variant);
    const bool parsed = take_event(console, &arguments, &spec) && take_clauses(console, arguments, &spec);
    return finish_stop(console, &spec, parsed, false);
}
