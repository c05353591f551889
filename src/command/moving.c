/* The commands that move through time, or between ghosts. */
#include <ctype.h>
#include <string.h>

#include "command/commands.h"

enum { USUAL_SPEED = 7, MAX_SPEED = 100000, FRAMES_A_SECOND = 30, MAX_MARKS = 1000 };

bool run_motion(Console *console, const Command *command, const char *arguments) {
    const bool backward = command->variant & BACKWARD;
    const Motion motion = (Motion)(command->variant & ~BACKWARD);
    int count = 1;
    if (*arguments &&
        !(take_number(console, &arguments, "The count", 1, MAX_COUNT, &count) && at_end(console, arguments)))
        return false;
    const Departure from = departure_of(console, backward, false);
    return report_arrival(console, session_move(console->session, motion, backward, count), from);
}

void drop_changes_notice(Console *console) {
    const size_t count = console->session->timeline->changes.count;
    if (count)
        notify(console, "Dropped your %zu change%s to the game.\n", count, plural(count));
}

bool run_run(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    const Departure from = departure_of(console, false, true);
    drop_changes_notice(console);
    session_restart(console->session);
    return report_arrival(console, session_move(console->session, MOTION_CONTINUE, false, 1), from);
}

bool run_until(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    const Departure from = departure_of(console, false, false);
    if (!*arguments)
        return report_arrival(console, session_move(session, MOTION_ONWARD, false, 1), from);
    Stop *const stop = xcalloc(1, sizeof *stop);
    *stop = (Stop){.kind = STOP_BREAK, .enabled = true, .ghost = session->selected};
    if (!take_location(console, &arguments, &stop->location) || !at_end(console, arguments) ||
        !stop_bind(stop, &session->match->setup, &console->error)) {
        stop_free(stop);
        return false;
    }
    if (stop->location.program != session_program_index(session, session->selected))
        stop->ghost = ANY_GHOST;
    stops_add(&session->stops, stop);
    const bool arrived = report_arrival(console, session_move(session, MOTION_CONTINUE, false, 1), from);
    stops_delete(&session->stops, stop);
    return arrived;
}

bool run_animate(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    int speed = USUAL_SPEED;
    if (*arguments &&
        !(take_number(console, &arguments, "The speed", 1, MAX_SPEED, &speed) && at_end(console, arguments)))
        return false;
    if (!console->front.show_frame)
        return reject(console, "'animate' needs the screen. Here, use 'move' and 'info maze'.");
    const Departure from = departure_of(console, false, true);
    const int moves = (speed + FRAMES_A_SECOND - 1) / FRAMES_A_SECOND;
    Arrival arrival = ARRIVED;
    text_clear(&console->status);
    while (arrival == ARRIVED && console->front.show_frame(console->front.context, 1000 * moves / speed)) {
        arrival = session_continue_to(
            session, at_run(from.ghost, session_game(session)->ghosts[from.ghost].runs + moves));
        console->revision++;
    }
    return report_arrival(console, arrival, from);
}

bool run_ghost(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int ghost = console->session->selected;
    if (*arguments && !(take_ghost(console, &arguments, &ghost) && at_end(console, arguments)))
        return false;
    console->session->selected = ghost;
    console->listed_last = 0;
    console->revision++;
    report_position(console);
    return true;
}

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
