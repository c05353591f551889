/* The commands that move through time, or between ghosts. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/locations.h"
#include "console/output.h"
#include "debug/changes.h"
#include "debug/collisions.h"
#include "debug/frames.h"

enum { DEFAULT_SPEED = 7, MAX_SPEED = 100000, FRAMES_A_SECOND = 30 };

bool run_motion(Console *console, const Command *command, const char *arguments) {
    const Motion motion = (Motion)(command->variant & ~BACKWARD);
    int count = 1;
    if (*arguments && !read_number(console, arguments, "The count", 1, MAX_COUNT, &count))
        return false;
    const bool backward = command->variant & BACKWARD || console->settings.reverse;
    return console_arrive(console, session_move(console->session, motion, backward, count));
}

bool run_run(Console *console, const Command *command, const char *arguments) {
    (void)arguments;
    Session *const session = console->session;
    return console_arrive(console, command->variant ? session_restart(session) : session_run(session));
}

bool run_until(Console *console, const Command *command, const char *arguments) {
    (void)command;
    if (!*arguments)
        return console_arrive(console, session_move(console->session, MOTION_UNTIL, false, 1));
    Location location = {0};
    Arrival arrival;
    const bool parsed = take_location(console, &arguments, &location) && at_end(console, arguments);
    const bool moved = parsed && session_until(console->session, &location, &arrival, &console->error);
    location_free(&location);
    return moved && console_arrive(console, arrival);
}

/* If the user steers Lambda-Man, the animation waits for a key before his first move and after each death, so
 * that he does not set off before the user is ready. */
static bool animate(Console *console, int speed) {
    Session *const session = console->session;
    const FrontEnd *const front = &console->front;
    const bool steered = session_can_steer(session);
    const int moves = (speed + FRAMES_A_SECOND - 1) / FRAMES_A_SECOND;
    Arrival arrival = {.kind = ARRIVED, .hits = &(Hits){0}};
    bool waits =
        steered && !game_over(session_game(session)) &&
        (!session_steerings(session)->count || session_game(session)->status.happened & HAPPENED_DEATH);
    bool has_reported = false;
    text_clear(&console->status);
    while (arrival.kind == ARRIVED &&
           front->show_frame(front->context, waits ? UNTIL_STEERED : 1000 * moves / speed)) {
        arrival = session_continue_for(session, moves, steered);
        waits = has_reported = arrival.kind == ARRIVED && session_shows_collision(session);
        if (has_reported)
            console_arrive(console, arrival);
    }
    return has_reported || console_arrive(console, arrival);
}

bool run_animate(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int speed = DEFAULT_SPEED;
    if (*arguments && !read_number(console, arguments, "The speed", 1, MAX_SPEED, &speed))
        return false;
    if (!console->front.show_frame)
        return reject(console, "'animate' needs the screen. Here, use 'move' and 'info maze'.");
    return animate(console, speed);
}

bool run_ghost(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int ghost = session_selected(console->session);
    if (*arguments && !(take_ghost(console, &arguments, &ghost) && at_end(console, arguments)))
        return false;
    session_select(console->session, ghost);
    report_position(console);
    return true;
}
