/* The commands that list, alter and delete the stops that have been set. */
#include "command/handlers.h"

#include <inttypes.h>
#include <string.h>

#include "command/definitions.h"
#include "console/arguments.h"
#include "console/blocks.h"
#include "console/locations.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/motion.h"

/* What is to be done to each stop. */
typedef struct {
    Switch action;
    int hits;     /* after which an enabled one is disabled again, or 0 */
    bool deletes; /* an enabled one is deleted at its next hit */
} SwitchRequest;

static void switch_range(Session *session, int first, int last, SwitchRequest request) {
    const Stops *const stops = session_stops(session);
    for (size_t i = stops->list.count; i-- > 0;) {
        const int number = stops->list.items[i]->number;
        if (number < first || number > last)
            continue;
        if (request.action == SWITCH_DELETE)
            session_delete_stop(session, number);
        else if (request.hits || request.deletes)
            session_limit_stop(session, number, request.hits, request.deletes);
        else
            session_enable_stop(session, number, request.action == SWITCH_ENABLE);
    }
}

static bool check_numbers(Console *console, const char *cursor) {
    for (int first = 0, last = 0; *cursor;) {
        if (!take_range(console, &cursor, &first, &last))
            return false;
        if (first == last && !session_find_stop(console->session, first))
            return reject(console, "No breakpoint number %d.", first);
    }
    return true;
}

static bool take_limit(Console *console, const char **cursor, SwitchRequest *request) {
    int last = 0;
    request->hits = take_word(cursor, "once");
    request->deletes = !request->hits && take_word(cursor, "delete");
    if (!request->hits && !request->deletes && take_word(cursor, "count") &&
        !take_range(console, cursor, &request->hits, &last))
        return false;
    return **cursor || !(request->hits || request->deletes) || reject(console, "Say which stops.");
}

/* Every number is checked before any stop is touched. */
bool run_switch_stops(Console *console, const Command *command, const char *arguments) {
    SwitchRequest request = {(Switch)command->variant};
    int first = 1;
    int last = INT32_MAX;
    if (request.action == SWITCH_DELETE && take_word(&arguments, "display"))
        return run_undisplay(console, command, arguments);
    if (request.action == SWITCH_DELETE && take_word(&arguments, "checkpoint"))
        return delete_checkpoint(console, command, arguments);
    if (take_word(&arguments, "display"))
        return reject(console, "A display is either there or not: use 'undisplay' and 'display'.");
    take_word(&arguments, "breakpoints");
    if (request.action == SWITCH_ENABLE && !take_limit(console, &arguments, &request))
        return false;
    if (!check_numbers(console, arguments))
        return false;
    if (!*arguments)
        switch_range(console->session, first, last, request);
    while (*arguments && take_range(console, &arguments, &first, &last))
        switch_range(console->session, first, last, request);
    return true;
}

bool run_clear(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Stops *const stops = session_stops(console->session);
    int program = 0;
    Set addresses;
    Set if_taken;
    if (!take_addresses(console, &arguments, &program, &addresses, &if_taken) || !at_end(console, arguments))
        return false;
    const size_t before = stops->list.count;
    for (size_t i = before; i-- > 0;) {
        const Stop *const stop = stops->list.items[i];
        if (stop_is_among(stop, program, &addresses) && set_size(&stop->if_taken) == set_size(&if_taken)) {
            say(console, "Deleted breakpoint %d.\n", stop->number);
            session_delete_stop(console->session, stop->number);
        }
    }
    return stops->list.count < before || reject(console, "There is no breakpoint there.");
}

bool run_condition(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    const Stop *const stop = take_stop(console, &arguments);
    if (!stop || !session_set_condition(console->session, stop->number, *arguments ? arguments : NULL,
                                        &console->error))
        return false;
    if (stop->lost)
        notify(console, "Stop %d is still off. %s\n", stop->number, text_string(&console->error));
    text_clear(&console->error);
    if (!*arguments)
        say(console, "%s %d is now unconditional.\n", stop_title(stop), stop->number);
    return true;
}

bool run_ignore(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    const Stop *const stop = take_stop(console, &arguments);
    int count = 0;
    if (!stop || !read_number(console, arguments, "The count", 0, MAX_COUNT, &count))
        return false;
    session_set_ignore_count(console->session, stop->number, count);
    say(console, "Will ignore next %d crossing%s of breakpoint %d.\n", count, plural((uint64_t)count),
        stop->number);
    return true;
}

/* A stop's commands run outside any user-defined command, so $arg0 and the like are replaced now. An unknown
 * command is noted now too, since it would otherwise show only when the stop fires. */
static bool prepare_commands(Console *console, const Block *body, Lines *lines) {
    for (size_t i = 0; i < body->count; i++) {
        if (!*body->lines[i])
            continue;
        char *const line = substitute_arguments(console, body->lines[i]);
        if (!line)
            return false;
        const char *cursor = line;
        Text problem = {0};
        if (strcmp(line, SILENT) != 0 && !command_find(console->commands, &cursor, &problem))
            notify(console, "Note: %s\n", problem.bytes);
        PUSH(*lines, line);
        text_free(&problem);
    }
    return true;
}

bool run_commands(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Stops *const stops = session_stops(console->session);
    int first = stops->last_number;
    int last = first;
    if (!*arguments && !session_find_stop(console->session, first))
        return reject(console, "There is no stop to give commands to.");
    if (!check_numbers(console, arguments))
        return false;
    if (!console->context.body && !console->script.path && *arguments)
        notify(console, "Type commands for stop %s, one a line, and then 'end'.\n", arguments);
    else if (!console->context.body && !console->script.path)
        notify(console, "Type commands for stop %d, one a line, and then 'end'.\n", first);
    if (!console->context.body)
        return true;
    Lines lines = {0};
    const bool valid = prepare_commands(console, console->context.body, &lines);
    for (bool more = valid; more && (!*arguments || take_range(console, &arguments, &first, &last));
         more = *arguments)
        for (size_t i = 0; i < stops->list.count; i++)
            if (stops->list.items[i]->number >= first && stops->list.items[i]->number <= last)
                session_set_commands(console->session, stops->list.items[i]->number, &lines);
    lines_clear(&lines);
    return valid;
}

static void format_details(Text *out, const Console *console, const Stop *stop) {
    if (stop->lost)
        text_add(out, "        off: the reloaded program lacks something that it names\n");
    if (set_size(&stop->addresses) > 1 && !stop->lost) {
        text_add(out, "        at addresses");
        FOR_EACH(address, &stop->addresses)
            text_printf(out, " %d", address);
        text_add(out, "\n");
    }
    if (stop->spec.ghost != ANY_GHOST)
        text_printf(out, "        stop only in ghost %d\n", stop->spec.ghost);
    if (stop->spec.condition)
        text_printf(out, "        stop only if %s\n", stop->spec.condition);
    if (stop->hits)
        text_printf(out, "        breakpoint already hit %" PRId64 " time%s\n", stop->hits,
                    plural((uint64_t)stop->hits));
    if (stop->ignore)
        text_printf(out, "        ignore next %" PRId64 " hit%s\n", stop->ignore,
                    plural((uint64_t)stop->ignore));
    if (stop->hits_left > 1)
        text_printf(out, "        disable after %" PRId64 " hits\n", stop->hits_left);
    format_block(out, console, &stop->commands, "        > ");
}

static void format_subject(Text *out, const Stop *stop, const Program *program) {
    const int first = set_next(&stop->addresses, 0);
    if (has_location(&stop->spec) && stop->lost)
        format_location(out, &stop->spec.location);
    else if (has_location(&stop->spec))
        format_place(out, program, first, location_span(&stop->spec.location, program, first));
    if (stop->spec.subject)
        text_printf(out, "%s%s", stop->spec.kind == STOP_DPRINTF ? ": " : "", stop->spec.subject);
    if (stop->spec.kind == STOP_CATCH)
        text_add(out, events[stop->spec.event].name);
    if (stop->spec.interrupt != ANY_INTERRUPT)
        text_printf(out, " %d", stop->spec.interrupt);
}

static bool list_stops(Console *console, bool only_watches, const char *if_none) {
    const Stops *const stops = session_stops(console->session);
    Text text = {0};
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        const char *const disposition = stop->hits_left ? "dis" : "keep";
        if (only_watches && !is_watch(&stop->spec))
            continue;
        text_add(&text, text.length ? "" : "Num Type         Disp Enb Address What\n");
        text_printf(&text, "%-3d %-12s %-4s %-3s ", stop->number, stop_kinds[stop->spec.kind].type,
                    stop->spec.temporary ? "del" : disposition, stop_is_live(stop) ? "y" : "n");
        if (has_location(&stop->spec) && !stop->lost)
            text_printf(&text, "%-7d ", set_next(&stop->addresses, 0));
        else
            text_printf(&text, "%8s", "");
        format_subject(&text, stop, session_match(console->session)->programs[stop->spec.location.program]);
        text_add(&text, "\n");
        format_details(&text, console, stop);
    }
    text_add(&text, text.length ? "" : if_none);
    return say_text(console, &text);
}

bool info_breakpoints(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    return list_stops(console, false, "No breakpoints or watchpoints.\n");
}

bool info_watchpoints(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    return list_stops(console, true, "No watchpoints.\n");
}
