/* The commands that move through time, or between ghosts. */
#include "command/commands.h"

enum { USUAL_SPEED = 7, MAX_SPEED = 100000, FRAMES_A_SECOND = 30 };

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
    Departure from = departure_of(console, false, false);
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
    from.jumped = true;
    const bool arrived = report_arrival(console, session_continue_in_frame(session), from);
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
