/* The commands that alter, delete and list stops. */
#include <inttypes.h>
#include <string.h>

#include "command/commands.h"

Stop *take_stop(Console *console, const char **cursor) {
    int first = 0;
    int last = 0;
    if (!take_range(console, cursor, &first, &last))
        return NULL;
    Stop *const stop = first == last ? stops_find(&console->session->stops, first) : NULL;
    if (!stop)
        text_set(&console->error, first == last ? "No breakpoint number %d." : "Give one stop, such as %d.",
                 first);
    return stop;
}

static void switch_range(Stops *stops, int first, int last, int action) {
    for (size_t i = stops->list.count; i-- > 0;) {
        Stop *const stop = stops->list.items[i];
        if (stop->number < first || stop->number > last)
            continue;
        stop->enabled = action == SWITCH_ENABLE;
        if (action == SWITCH_DELETE)
            stops_delete(stops, stop);
    }
    stops->version++;
}

/* Every number is checked before any stop is touched. */
bool run_switch_stops(Console *console, const Command *command, const char *arguments) {
    Stops *const stops = &console->session->stops;
    int first = 1;
    int last = INT32_MAX;
    if (command->variant == SWITCH_DELETE && take_word(&arguments, "display"))
        return run_undisplay(console, command, arguments);
    take_word(&arguments, "breakpoints");
    for (const char *cursor = arguments; *cursor;) {
        if (!take_range(console, &cursor, &first, &last))
            return false;
        if (first == last && !stops_find(stops, first))
            return reject(console, "No breakpoint number %d.", first);
    }
    if (!*arguments)
        switch_range(stops, first, last, command->variant);
    while (*arguments && take_range(console, &arguments, &first, &last))
        switch_range(stops, first, last, command->variant);
    return true;
}

bool run_clear(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Stops *const stops = &console->session->stops;
    int program = 0;
    int address = 0;
    if (!take_address(console, &arguments, &program, &address) || !at_end(console, arguments))
        return false;
    const size_t before = stops->list.count;
    for (size_t i = before; i-- > 0;) {
        Stop *const stop = stops->list.items[i];
        if (stop->kind <= STOP_DPRINTF && !stop->lost && stop->location.program == program &&
            stop->address == address) {
            say(console, "Deleted breakpoint %d.\n", stop->number);
            stops_delete(stops, stop);
        }
    }
    return stops->list.count < before || reject(console, "There is no breakpoint there.");
}

bool run_condition(Console *console, const Command *command, const char *arguments) {
    Session *const session = console->session;
    if (!*arguments)
        return reject_usage(console, command);
    Stop *const stop = take_stop(console, &arguments);
    if (!stop)
        return false;
    Expr *const trial =
        *arguments
            ? expr_parse_all(arguments, (Scope){session->match->programs[stop->location.program], NULL},
                             &console->error)
            : NULL;
    if (*arguments && !trial && !console->script.is_session)
        return false;
    expr_free(trial);
    free(stop->condition_text);
    stop->condition_text = *arguments ? xstrdup(arguments) : NULL;
    session->stops.version++;
    if (!stop_bind(stop, &session->match->setup, &console->error))
        notify(console, "Stop %d is still off. %s\n", stop->number, console->error.bytes);
    text_clear(&console->error);
    if (!*arguments)
        say(console, "%s %d is now unconditional.\n", stop_title(stop), stop->number);
    return true;
}

bool run_ignore(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    Stop *const stop = take_stop(console, &arguments);
    int count = 0;
    if (!stop || !take_number(console, &arguments, "The count", 0, MAX_COUNT, &count) ||
        !at_end(console, arguments))
        return false;
    stop->ignore = count;
    say(console, "Will ignore next %d crossing%s of breakpoint %d.\n", count, plural((uint64_t)count),
        stop->number);
    return true;
}

bool run_commands(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Stops *const stops = &console->session->stops;
    const Stop *const stop =
        *arguments ? take_stop(console, &arguments) : stops_find(stops, stops->last_number);
    if (!stop)
        return console->error.length ? false : reject(console, "There is no stop to give commands to.");
    if (!at_end(console, arguments))
        return false;
    console->collecting = stop->number;
    if (!console->script.path)
        notify(console, "Type commands for stop %d, one a line, and then 'end'.\n", stop->number);
    return true;
}

static void format_details(Text *out, const Stop *stop) {
    if (stop->lost)
        text_add(out, "        off: the reloaded program lacks something that it names\n");
    if (stop->ghost != ANY_GHOST)
        text_printf(out, "        stop only in ghost %d\n", stop->ghost);
    if (stop->condition_text)
        text_printf(out, "        stop only if %s\n", stop->condition_text);
    if (stop->hits)
        text_printf(out, "        breakpoint already hit %" PRId64 " time%s\n", stop->hits,
                    plural((uint64_t)stop->hits));
    if (stop->ignore)
        text_printf(out, "        ignore next %" PRId64 " hit%s\n", stop->ignore,
                    plural((uint64_t)stop->ignore));
    for (size_t i = 0; i < stop->commands.count; i++)
        text_printf(out, "        > %s\n", stop->commands.items[i]);
}

static void format_subject(Text *out, const Stop *stop, const Program *program) {
    if (stop->kind <= STOP_DPRINTF && stop->lost)
        format_location(out, &stop->location);
    else if (stop->kind <= STOP_DPRINTF)
        format_place(out, program, stop->address);
    if (stop->subject)
        text_printf(out, "%s%s", stop->kind == STOP_DPRINTF ? ": " : "", stop->subject);
    if (stop->kind == STOP_CATCH)
        text_add(out, catches[stop->event].name);
    if (stop->interrupt >= 0)
        text_printf(out, " %d", stop->interrupt);
}

bool info_breakpoints(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    static const char *const types[] = {"breakpoint", "dprintf",      "watchpoint",
                                        "read watch", "access watch", "catchpoint"};
    const Stops *const stops = &console->session->stops;
    Text text = {0};
    text_add(&text, stops->list.count ? "Num Type         Disp Enb Address What\n"
                                      : "No breakpoints or watchpoints.\n");
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        text_printf(&text, "%-3d %-12s %-4s %-3s ", stop->number, types[stop->kind],
                    stop->temporary ? "del" : "keep", stop_is_live(stop) ? "y" : "n");
        if (stop->kind <= STOP_DPRINTF && !stop->lost)
            text_printf(&text, "%-7d ", stop->address);
        else
            text_printf(&text, "%8s", "");
        format_subject(&text, stop, console->session->match->programs[stop->location.program]);
        text_add(&text, "\n");
        format_details(&text, stop);
    }
    return say_text(console, &text);
}
