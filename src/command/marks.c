#include "command/marks.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "command/arguments.h"
#include "command/arrivals.h"
#include "command/output.h"
#include "debug/collisions.h"

#define COLLISION ":collision"

MomentName destination_name(Destination destination) {
    MomentName name = moment_name(destination.moment);
    if (destination.is_tick || destination.is_collision)
        snprintf(name.text, sizeof name.text, "%d%s", destination.moment.tick,
                 destination.is_tick ? "" : COLLISION);
    return name;
}

static bool read_moment(Console *console, const char *text, Destination *destination) {
    const int digits = (int)strcspn(text, ":");
    Moment *const moment = &destination->moment;
    destination->is_collision = strcmp(text + digits, COLLISION) == 0;
    char *const plain = destination->is_collision ? xformat("%.*s:end", digits, text) : xstrdup(text);
    const bool valid = moment_parse(plain, moment);
    free(plain);
    if (!valid)
        return reject(console,
                      "A moment is TICK:GHOST:STEP, with STEP at most %d; TICK:end; or TICK" COLLISION ".",
                      BUDGET);
    return moment->ghost == NO_GHOST || moment->ghost < session_game(console->session)->view.ghost_count ||
           reject(console, "There is no ghost %d.", moment->ghost);
}

static bool read_destination(Console *console, const char *text, Destination *destination) {
    const Mark *const mark = session_find_mark(console->session, text);
    *destination =
        mark ? mark->destination
             : (Destination){strcmp(text, "start") == 0 ? session_start(console->session) : END_OF_TIME};
    if (mark || strcmp(text, "start") == 0 || strcmp(text, "end") == 0)
        return true;
    if (strchr(text, ':'))
        return read_moment(console, text, destination);
    if (!isdigit((unsigned char)*text) && !strchr("$(", *text))
        return reject(console, "There is no mark '%s'. Give a tick, a moment, a mark, start or end.", text);
    *destination = (Destination){.is_tick = true};
    return take_number(console, &text, "The tick", 0, NEVER, &destination->moment.tick) &&
           at_end(console, text);
}

bool run_goto(Console *console, const Command *command, const char *arguments) {
    Destination destination;
    if (!*arguments)
        return reject_usage(console, command);
    if (!read_destination(console, arguments, &destination))
        return false;
    const Arrival arrival = session_goto(console->session, destination);
    const Moment now = session_now(console->session);
    if (arrival.kind == ARRIVED && !destination.is_tick && !same_moment(now, destination.moment))
        notify(console, "The game has no moment %s; the next is %s.\n", destination_name(destination).text,
               destination_name(session_here(console->session)).text);
    else if (arrival.kind == ARRIVED && destination.is_collision &&
             !session_shows_collision(console->session))
        notify(console, "Tick %d has no collision.\n", now.tick);
    return console_arrive(console, arrival);
}

void format_mark(Text *out, const Mark *mark) {
    text_printf(out, "%s %s", mark->name, destination_name(mark->destination).text);
}

static bool list_marks(Console *console) {
    const Marks *const marks = session_marks(console->session);
    Text text = {0};
    for (size_t i = 0; i < marks->count; i++) {
        format_mark(&text, &marks->items[i]);
        text_add(&text, "\n");
    }
    text_add(&text, marks->count ? "" : "No marks.\n");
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
    Destination destination = session_here(console->session);
    if (*where && !read_destination(console, where, &destination))
        return false;
    char *const name = xstrndup(arguments, length);
    const Mark *const mark = session_set_mark(console->session, name, destination, &console->error);
    free(name);
    if (!mark)
        return false;
    Text text = {0};
    text_add(&text, "Marked ");
    format_mark(&text, mark);
    text_add(&text, ".\n");
    return say_text(console, &text);
}
