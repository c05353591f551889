#include "debug/stops.h"

#include "debug/frames.h"
#include "debug/state.h"

const Stops *session_stops(const Session *session) {
    return &session->stops;
}

const Stop *session_find_stop(const Session *session, int number) {
    return stops_find(&session->stops, number);
}

/* The spelling to keep for a label, so that it means the same in any frame. A label of a macro keeps its
 * plain name if it can, which stands for every use. */
static char *lasting_label(const Program *program, const Symbol *symbol, const char *typed) {
    if (!symbol)
        return xstrdup(typed);
    if (!symbol_is_local(symbol))
        return xstrdup(unprefixed_name(typed));
    if (symbol->site == NO_SITE)
        return xstrdup(symbol->spelling);
    const Symbol *const outside = program_label(program, typed);
    if (outside && same_line(outside->span, symbol->span))
        return xstrdup(typed);
    const Symbol *first = program->symbols.items;
    while (first->site == NO_SITE || !is_same_label(first, symbol))
        first++;
    return xstrdup(first->spelling);
}

void session_find_label(const Session *session, Location *location, const char *label, bool in_any_program) {
    const Setup *const setup = &session_match(session)->setup;
    const Program *const program = setup->programs[location->program];
    const Symbol *const symbol = scope_label(
        program == session_program(session) ? session_scope(session) : global_scope(program), label);
    location_free(location);
    *location = (Location){
        .kind = LOCATION_LABEL, .program = location->program, .label = lasting_label(program, symbol, label)};
    for (int i = setup->program_count; in_any_program && !symbol && i-- > 0;)
        if (program_label(setup->programs[i], label))
            location->program = i;
}

bool session_set_stop_program(const Session *session, StopSpec *spec, bool names_file, Text *error) {
    if (spec->ghost == ANY_GHOST)
        return true;
    const int program = session_program_index(session, spec->ghost);
    if (names_file && program != spec->location.program)
        return fail_with(error, "Ghost %d does not run that program.", spec->ghost);
    if (program != spec->location.program) {
        free(spec->location.file);
        spec->location.file = NULL;
    }
    spec->location.program = program;
    return true;
}

Location session_present_line(Session *session, int ghost) {
    if (ghost == ANY_GHOST || game_program(session_game(session), ghost) == session_program(session))
        ghost = session->selected;
    const bool is_outer = ghost == session->selected && session->frame_level > 0;
    const Span span = is_outer ? session->frame.span : session_shown_span(session, ghost);
    return location_of_line(game_program(session_game(session), ghost), session_program_index(session, ghost),
                            line_of(span));
}

/* A stop with no location takes its local names from the selected frame. */
static ExprContext context_of_stop(const Session *session, const Stop *stop) {
    const Program *const program = session_match(session)->programs[stop->spec.location.program];
    ExprContext context = session_context(session, FOR_STOP);
    if (has_location(&stop->spec) && set_size(&stop->addresses))
        context.scope = location_scope(&stop->spec.location, program, set_next(&stop->addresses, 0));
    else if (has_location(&stop->spec) || program != session_program(session))
        context.scope = global_scope(program);
    return context;
}

static void qualify(const Session *session, const Stop *stop, char **text) {
    if (!*text || has_location(&stop->spec))
        return;
    char *const qualified = session_qualify(session, *text, context_of_stop(session, stop));
    free(*text);
    *text = qualified;
}

/* A label made up by lift.c is named after its address, which an edit may give to other code. So a stop on
 * one is kept as its line instead. */
static void keep_as_line(const Session *session, Stop *stop) {
    Location *const location = &stop->spec.location;
    const Program *const program = session_match(session)->programs[location->program];
    const Symbol *const label =
        location->kind == LOCATION_LABEL ? program_label(program, location->label) : NULL;
    if (stop->lost || !label || label->author != BY_LIFTING)
        return;
    const Location line = location_of_line(program, location->program,
                                           line_of(program_span(program, set_next(&stop->addresses, 0))));
    const Set addresses =
        program_addresses_on(program, (FileLine){location_file(&line, program), line.number});
    Location unused = line;
    if (set_single(&addresses) == set_single(&stop->addresses)) {
        unused = *location;
        *location = line;
    }
    location_free(&unused);
}

void session_ignore_asserts(Session *session, bool ignores) {
    session->stops.version += session->stops.ignores_asserts != ignores;
    session->stops.ignores_asserts = ignores;
}

const Stop *session_add_stop(Session *session, const StopSpec *spec, Text *error) {
    Stops *const stops = &session->stops;
    if (stops->list.count == MAX_STOPS) {
        text_set(error, "There may be at most %d stops.", MAX_STOPS);
        return NULL;
    }
    Stop *const stop = stops_add(stops, spec, stops->last_number + 1);
    stop->was_accepted = session->is_reopening;
    if (is_watch(spec))
        qualify(session, stop, &stop->spec.subject);
    qualify(session, stop, &stop->spec.condition);
    if (!stops_bind(stops, stop, &session_match(session)->setup, error) && !session->is_reopening) {
        session_delete_stop(session, stop->number);
        return NULL;
    }
    if (stop->lost) {
        session_notify(
            session, (Notice){.kind = NOTICE_STOP_LOST, .text = text_string(error), .number = stop->number});
        text_clear(error);
    }
    keep_as_line(session, stop);
    session->kept->last_stop = ++stops->last_number;
    return stop;
}

void session_rebind_stops(Session *session, bool always) {
    Text error = {0};
    for (size_t i = 0; i < session->stops.list.count; i++) {
        Stop *const stop = session->stops.list.items[i];
        const bool was_lost = stop->lost;
        if (!stops_bind(&session->stops, stop, &session_match(session)->setup, &error) &&
            (always || !was_lost))
            session_notify(session,
                           (Notice){.kind = NOTICE_STOP_LOST, .text = error.bytes, .number = stop->number});
    }
    text_free(&error);
}

void session_delete_stop(Session *session, int number) {
    Stop *const stop = stops_find(&session->stops, number);
    stops_remove(&session->stops, stop);
    stop_free(stop);
}

void session_enable_stop(Session *session, int number, bool enabled) {
    stops_enable(&session->stops, stops_find(&session->stops, number), enabled);
}

void session_limit_stop(Session *session, int number, int64_t hits, bool deletes) {
    Stop *const stop = stops_find(&session->stops, number);
    stop->hits_left = deletes ? 0 : hits;
    stop->spec.temporary = deletes;
    stops_enable(&session->stops, stop, true);
}

bool session_set_condition(Session *session, int number, const char *condition, Text *error) {
    const Setup *const setup = &session_match(session)->setup;
    Stop *const stop = stops_find(&session->stops, number);
    if (condition && !session->is_reopening) {
        Expr *const trial = expr_parse_all(condition, context_of_stop(session, stop), error);
        if (!trial)
            return false;
        expr_free(trial);
    }
    free(stop->spec.condition);
    stop->spec.condition = copy_text(condition);
    stop->was_accepted |= session->is_reopening;
    qualify(session, stop, &stop->spec.condition);
    stops_bind(&session->stops, stop, setup, error);
    return true;
}

void session_set_ignore_count(Session *session, int number, int64_t count) {
    stops_find(&session->stops, number)->ignore = count;
}

void session_set_hit_condition(Session *session, int number, HitCondition condition) {
    Stop *const stop = stops_find(&session->stops, number);
    stop->hit_condition = condition;
    if (!stop->hits)
        stops_restart_count(&session->stops, stop);
}

void session_set_commands(Session *session, int number, const Lines *commands) {
    Stop *const stop = stops_find(&session->stops, number);
    lines_clear(&stop->commands);
    for (size_t i = 0; i < commands->count; i++)
        PUSH(stop->commands, xstrdup(commands->items[i]));
}
