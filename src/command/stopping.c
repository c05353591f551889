/* The commands that set stops. */
#include <ctype.h>
#include <string.h>

#include "command/commands.h"

static Stop *new_stop(const Console *console, StopKind kind, bool temporary) {
    const Session *const session = console->session;
    Stop *const stop = xcalloc(1, sizeof *stop);
    *stop =
        (Stop){.kind = kind,
               .enabled = true,
               .temporary = temporary,
               .ghost = ANY_GHOST,
               .interrupt = -1,
               .location = {LOCATION_ADDRESS, session_program_index(session, session->selected), NULL, 0}};
    return stop;
}

static bool take_ghost_clause(Console *console, const char **cursor, Stop *stop) {
    return !(take_word(cursor, "ghost") || take_word(cursor, "thread")) ||
           take_ghost(console, cursor, &stop->ghost);
}

static bool take_clauses(Console *console, const char *cursor, Stop *stop) {
    if (!take_ghost_clause(console, &cursor, stop))
        return false;
    if (!take_word(&cursor, "if"))
        return at_end(console, cursor);
    stop->condition_text = xstrdup(cursor);
    return true;
}

/* With `ghost N`, lines and names are those of that ghost's program, unless a file was named. */
static bool choose_program(Console *console, Stop *stop, bool named_file) {
    if (stop->ghost == ANY_GHOST)
        return true;
    const int program = session_program_index(console->session, stop->ghost);
    if (named_file && program != stop->location.program)
        return reject(console, "Ghost %d does not run that program.", stop->ghost);
    stop->location.program = program;
    return true;
}

void format_stop(Text *out, const Stop *stop, bool names_program) {
    static const char *const names[] = {"break", "dprintf", "watch", "rwatch", "awatch", "catch"};
    text_printf(out, "%s%s ", stop->temporary ? "t" : "", names[stop->kind]);
    if (stop->kind <= STOP_DPRINTF && names_program)
        text_printf(out, "#%d:", stop->location.program);
    if (stop->kind <= STOP_DPRINTF)
        format_location(out, &stop->location);
    else
        text_add(out, stop->kind == STOP_CATCH ? catches[stop->event].name : stop->subject);
    if (stop->interrupt >= 0)
        text_printf(out, " %d", stop->interrupt);
    if (stop->ghost != ANY_GHOST)
        text_printf(out, " ghost %d", stop->ghost);
    if (stop->kind == STOP_DPRINTF)
        text_printf(out, ",%s", stop->subject);
}

static void announce(Console *console, const Stop *stop) {
    const Program *const program = console->session->match->programs[stop->location.program];
    Text title = {0};
    format_title(&title, stop);
    say(console, "%s", text_string(&title));
    text_free(&title);
    if (stop->kind <= STOP_DPRINTF)
        say(console, " at %d: file %s, line %d.\n", stop->address, source_basename(program->source),
            program_line(program, stop->address));
    else if (stop->kind != STOP_CATCH)
        say(console, ": %s\n", stop->subject);
    else
        say(console, "\n");
}

/* Takes over the stop. A saved session keeps one that names something which is gone, as `reload` does. */
static bool finish_stop(Console *console, Stop *stop, bool parsed, bool named_file) {
    Stops *const stops = &console->session->stops;
    if (!parsed || !choose_program(console, stop, named_file) ||
        !(stop_bind(stop, &console->session->match->setup, &console->error) || console->script.is_session) ||
        !(stops->list.count < MAX_STOPS || reject(console, "There may be at most %d stops.", MAX_STOPS))) {
        stop_free(stop);
        return false;
    }
    stop->number = ++stops->last_number;
    stops_add(stops, stop);
    if (stop->lost)
        notify(console, "Stop %d is off until a reload finds it again. %s\n", stop->number,
               text_string(&console->error));
    else
        announce(console, stop);
    text_clear(&console->error);
    return true;
}

static bool starts_clause(const char *cursor) {
    const bool keyword =
        take_word(&cursor, "if") || take_word(&cursor, "ghost") || take_word(&cursor, "thread");
    return keyword && *cursor && !take_word(&cursor, "if") && !take_word(&cursor, "ghost");
}

static bool names_file(const char *start, const char *end) {
    return memchr(start, ':', (size_t)(end - start));
}

/* A line follows its instruction through a reload, which an address would not. */
static Location present_line(const Session *session, int ghost) {
    const int program = session_program_index(session, session->selected);
    if (ghost == ANY_GHOST || session_program_index(session, ghost) == program)
        ghost = session->selected;
    const Game *const game = session_game(session);
    return (Location){LOCATION_LINE, program, NULL,
                      program_line(game_program(game, ghost), game->ghosts[ghost].cpu.pc)};
}

bool run_break(Console *console, const Command *command, const char *arguments) {
    Stop *const stop = new_stop(console, STOP_BREAK, command->variant);
    const char *cursor = arguments;
    const bool bare = !*cursor || starts_clause(cursor);
    const bool parsed =
        (bare || take_location(console, &cursor, &stop->location)) && take_clauses(console, cursor, stop);
    if (bare)
        stop->location = present_line(console->session, stop->ghost);
    return finish_stop(console, stop, parsed, names_file(arguments, cursor));
}

bool run_dprintf(Console *console, const Command *command, const char *arguments) {
    Stop *const stop = new_stop(console, STOP_DPRINTF, false);
    const char *cursor = arguments;
    const bool parsed = take_location(console, &cursor, &stop->location) &&
                        take_ghost_clause(console, &cursor, stop) &&
                        (*cursor == ',' || reject_usage(console, command));
    stop->subject = parsed ? xstrdup(skip_spaces(cursor + 1)) : NULL;
    return finish_stop(console, stop, parsed, names_file(arguments, cursor));
}

/* The expression may use the names of a program that only `ghost N` selects, so it is not parsed yet. */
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

bool run_watch(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Stop *const stop = new_stop(console, (StopKind)command->variant, false);
    const char *const end = end_of_subject(arguments);
    stop->subject = xstrndup(arguments, (size_t)(end - arguments));
    return finish_stop(console, stop, take_clauses(console, skip_spaces(end), stop), false);
}

static bool take_event(Console *console, const char **cursor, Stop *stop) {
    Text names = {0};
    for (stop->event = 0; stop->event < CATCH_COUNT && !take_word(cursor, catches[stop->event].name);
         stop->event++)
        text_printf(&names, "%s%s", stop->event ? ", " : "", catches[stop->event].name);
    const bool known = stop->event < CATCH_COUNT || reject(console, "The events are: %s.", names.bytes);
    text_free(&names);
    return known && (stop->event != CATCH_INT || !isdigit((unsigned char)**cursor) ||
                     take_number(console, cursor, "The interrupt", 0, INTERRUPT_COUNT - 1, &stop->interrupt));
}

bool run_catch(Console *console, const Command *command, const char *arguments) {
    Stop *const stop = new_stop(console, STOP_CATCH, command->variant);
    const bool parsed = take_event(console, &arguments, stop) && take_clauses(console, arguments, stop);
    return finish_stop(console, stop, parsed, false);
}
