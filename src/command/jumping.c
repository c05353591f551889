/* `goto`, and the marks that it can go to. */
#include <ctype.h>
#include <string.h>

#include "command/commands.h"

enum { MAX_MARKS = 1000 };

static Mark *find_mark(const Console *console, const char *name) {
    for (size_t i = 0; i < console->marks.count; i++)
        if (strcmp(console->marks.items[i].name, name) == 0)
            return &console->marks.items[i];
    return NULL;
}

void console_forget_marks(Console *console) {
    while (console->marks.count)
        free(console->marks.items[--console->marks.count].name);
}

static bool read_destination(Console *console, const char *text, Mark *destination) {
    const Mark *const mark = find_mark(console, text);
    int tick = 0;
    *destination =
        mark ? *mark : (Mark){.moment = strcmp(text, "start") == 0 ? console->session->start : END_OF_TIME};
    if (mark || strcmp(text, "start") == 0 || strcmp(text, "end") == 0)
        return true;
    if (strchr(text, ':')) {
        if (!moment_parse(text, &destination->moment))
            return reject(console, "A moment is TICK:GHOST:STEP, with STEP at most %d, or TICK:end.", BUDGET);
        const int ghost = destination->moment.ghost;
        return ghost == NO_GHOST || ghost < console->session->match->maze->ghost_count ||
               reject(console, "There is no ghost %d.", ghost);
    }
    if (!isdigit((unsigned char)*text) && !strchr("$(", *text))
        return reject(console, "There is no mark '%s'. Give a tick, a moment, a mark, start or end.", text);
    if (!take_number(console, &text, "The tick", 0, NEVER, &tick) || !at_end(console, text))
        return false;
    *destination = (Mark){NULL, {tick, 0, 0}, true};
    return true;
}

bool run_goto(Console *console, const Command *command, const char *arguments) {
    Session *const session = console->session;
    Mark destination;
    if (!*arguments)
        return reject_usage(console, command);
    if (!read_destination(console, arguments, &destination))
        return false;
    const Departure from = departure_of(console, false, true);
    if (destination.is_tick)
        return report_arrival(console, session_jump_to_tick(session, destination.moment.tick), from);
    const Arrival arrival = session_jump(session, at_moment(destination.moment));
    const Moment now = session_now(session);
    if (now.ghost != NO_GHOST)
        session->selected = now.ghost;
    if (arrival == ARRIVED && !same_moment(now, destination.moment))
        notify(console, "The game has no moment %s; the next is %s.\n", moment_name(destination.moment).text,
               moment_name(now).text);
    return report_arrival(console, arrival, from);
}

void format_mark(Text *out, const Mark *mark) {
    if (mark->is_tick)
        text_printf(out, "%s %d", mark->name, mark->moment.tick);
    else
        text_printf(out, "%s %s", mark->name, moment_name(mark->moment).text);
}

static bool list_marks(Console *console) {
    Text text = {0};
    for (size_t i = 0; i < console->marks.count; i++) {
        format_mark(&text, &console->marks.items[i]);
        text_add(&text, "\n");
    }
    text_add(&text, console->marks.count ? "" : "No marks.\n");
    return say_text(console, &text);
}

bool run_mark(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (!*arguments)
        return list_marks(console);
    size_t length = 0;
    while (isalnum((unsigned char)arguments[length]) || (unsigned char)arguments[length] >= 0xc3 ||
           (length && ((unsigned char)arguments[length] & 0xc0) == 0x80) ||
           (arguments[length] && strchr("_-.", arguments[length])))
        length++;
    const char *const where = skip_spaces(arguments + length);
    const char *word = arguments;
    if (isdigit((unsigned char)*arguments) || (*where && where == arguments + length) ||
        ((take_word(&word, "start") || take_word(&word, "end")) && word == where))
        return reject(
            console, "A mark's name is one word that does not begin with a digit, other than start and end.");
    Mark mark = {.moment = session_now(console->session)};
    if (*where && !read_destination(console, where, &mark))
        return false;
    if (console->marks.count == MAX_MARKS)
        return reject(console, "There may be at most %d marks.", MAX_MARKS);
    mark.name = xstrndup(arguments, length);
    Mark *const old = find_mark(console, mark.name);
    if (old) {
        free(old->name);
        *old = mark;
    } else {
        PUSH(console->marks, mark);
    }
    Text text = {0};
    text_add(&text, "Marked ");
    format_mark(&text, &mark);
    text_add(&text, ".\n");
    return say_text(console, &text);
}
