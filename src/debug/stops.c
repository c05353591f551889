#include "debug/stops.h"

#include "debug/state.h"

const Stops *session_stops(const Session *session) {
    return &session->stops;
}

const Stop *session_find_stop(const Session *session, int number) {
    return stops_find(&session->stops, number);
}

int session_program_with_label(const Session *session, const char *label, int preferred) {
    const Setup *const setup = &session_match(session)->setup;
    for (int i = 0; i < setup->program_count && !program_symbol(setup->programs[preferred], label, true); i++)
        if (program_symbol(setup->programs[i], label, true))
            return i;
    return preferred;
}

bool session_aim_stop(const Session *session, StopSpec *spec, bool names_file, Text *error) {
    if (spec->ghost == ANY_GHOST)
        return true;
    const int program = session_program_index(session, spec->ghost);
    if (names_file && program != spec->location.program)
        return fail_with(error, "Ghost %d does not run that program.", spec->ghost);
    if (program != spec->location.program)
        spec->location.file = MAIN_FILE;
    spec->location.program = program;
    return true;
}

Location session_present_line(const Session *session, int ghost) {
    if (ghost == ANY_GHOST || game_program(session_game(session), ghost) == session_program(session))
        ghost = session->selected;
    const Game *const game = session_game(session);
    const FileLine line = program_file_line(game_program(game, ghost), game->ghosts[ghost].cpu.pc);
    return (Location){LOCATION_LINE, session_program_index(session, ghost), line.file, NULL, line.line};
}

const Stop *session_add_stop(Session *session, const StopSpec *spec, IfLost if_lost, Text *error) {
    Stops *const stops = &session->stops;
    if (stops->list.count == MAX_STOPS) {
        text_set(error, "There may be at most %d stops.", MAX_STOPS);
        return NULL;
    }
    Stop *const stop = stops_add(stops, spec, stops->last_number + 1);
    if (!stops_bind(stops, stop, &session_match(session)->setup, error) && if_lost == REFUSE_IF_LOST) {
        session_delete_stop(session, stop->number);
        return NULL;
    }
    if (stop->lost) {
        session_tell(session, (Notice){NOTICE_STOP_LOST, text_string(error), stop->number});
        text_clear(error);
    }
    stops->last_number++;
    return stop;
}

void session_delete_stop(Session *session, int number) {
    Stop *const stop = stops_find(&session->stops, number);
    stops_remove(&session->stops, stop);
    stop_free(stop);
}

void session_enable_stop(Session *session, int number, bool enabled) {
    stops_enable(&session->stops, stops_find(&session->stops, number), enabled);
}

bool session_set_condition(Session *session, int number, const char *condition, IfLost if_lost, Text *error) {
    const Setup *const setup = &session_match(session)->setup;
    Stop *const stop = stops_find(&session->stops, number);
    if (condition && if_lost == REFUSE_IF_LOST) {
        Expr *const trial =
            expr_parse_all(condition, (Scope){setup->programs[stop->spec.location.program], NULL}, error);
        if (!trial)
            return false;
        expr_free(trial);
    }
    free(stop->spec.condition);
    stop->spec.condition = condition ? xstrdup(condition) : NULL;
    stops_bind(&session->stops, stop, setup, error);
    return true;
}

void session_set_ignore_count(Session *session, int number, int64_t count) {
    stops_find(&session->stops, number)->ignore = count;
}

void session_set_hit_count(Session *session, int number, int64_t count) {
    stops_find(&session->stops, number)->hits = count;
}

void session_set_commands(Session *session, int number, const Lines *commands) {
    Stop *const stop = stops_find(&session->stops, number);
    lines_clear(&stop->commands);
    for (size_t i = 0; i < commands->count; i++)
        PUSH(stop->commands, xstrdup(commands->items[i]));
}

void session_set_next_stop(Session *session, int number) {
    session->stops.last_number = number - 1;
}
