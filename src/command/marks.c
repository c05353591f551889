/* `goto`, and the marks and checkpoints that it can go to. */
#include "command/marks.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "command/handlers.h"
#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/output.h"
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
    *destination = (Destination){END_OF_TIME};
    if (mark)
        *destination = mark->destination;
    else if (strcmp(text, "start") == 0)
        destination->moment = session_start(console->session);
    if (mark || strcmp(text, "start") == 0 || strcmp(text, "end") == 0)
        return true;
    if (strchr(text, ':'))
        return read_moment(console, text, destination);
    if (!isdigit((unsigned char)*text) && !strchr("$(", *text))
        return reject(console, "There is no mark '%s'. Give a tick, a moment, a mark, start or end.", text);
    *destination = (Destination){.is_tick = true};
    return read_number(console, text, "The tick", 0, NEVER, &destination->moment.tick);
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

/* A name may hold letters, digits, `_-.` and any UTF-8 character from U+00C0 on, which leaves out the
 * no-break space. */
static size_t mark_name_length(const char *text) {
    for (size_t length = 0;; length++) {
        const unsigned char byte = (unsigned char)text[length];
        const bool is_wide = byte >= 0xc3 || (length && (byte & 0xc0) == 0x80);
        if (!isalnum(byte) && !is_wide && !(byte && strchr("_-.", byte)))
            return length;
    }
}

bool run_mark(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (!*arguments)
        return list_marks(console);
    const size_t length = mark_name_length(arguments);
    const char *const where = skip_spaces(arguments + length);
    const char *word = arguments;
    const bool is_reserved = (take_word(&word, "start") || take_word(&word, "end")) && word == where;
    if (isdigit((unsigned char)*arguments) || (*where && where == arguments + length) || is_reserved)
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

/* Only a saved session may give arguments: the checkpoint's number and its moment. */
bool run_checkpoint(Console *console, const Command *command, const char *arguments) {
    Destination destination = session_here(console->session);
    int number = 0;
    if (*arguments && !console->script.is_session)
        return reject(console, "'%s' takes no argument; 'mark' gives a moment a name.", command->name);
    if (*arguments && !(take_number(console, &arguments, "The number", 1, INT32_MAX / 2, &number) &&
                        read_destination(console, arguments, &destination)))
        return false;
    const Mark *const mark = session_set_checkpoint(console->session, number, destination, &console->error);
    if (mark)
        say(console, "Checkpoint %d at %s.\n", mark->checkpoint, destination_name(destination).text);
    return mark;
}

static const Mark *read_checkpoint(Console *console, const char *text) {
    int number = 0;
    if (!read_number(console, text, "The checkpoint's number", 0, INT32_MAX, &number))
        return NULL;
    const Mark *const mark = session_find_checkpoint(console->session, number);
    if (!mark)
        text_set(&console->error, "There is no checkpoint %d. 'start' goes back to the start.", number);
    return mark;
}

bool run_restart(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Mark *const mark = read_checkpoint(console, arguments);
    return mark && console_arrive(console, session_restore(console->session, mark));
}

bool delete_checkpoint(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const Mark *const mark = read_checkpoint(console, arguments);
    if (mark)
        session_delete_mark(console->session, mark);
    return mark;
}

bool info_checkpoints(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Marks *const marks = session_marks(console->session);
    Text text = {0};
    for (const Mark *mark = marks->items; mark && mark < marks->items + marks->count; mark++)
        if (mark->checkpoint)
            text_printf(&text, "%d at %s, after %zu change%s\n", mark->checkpoint,
                        destination_name(mark->destination).text, mark->changes.count,
                        plural(mark->changes.count));
    text_add(&text, text.length ? "" : "No checkpoints.\n");
    return say_text(console, &text);
}
