#include "tui/animation.h"

#include "debug/changes.h"
#include "tui/commands.h"
#include "tui/redraw.h"

/* A user who is steering goes on pressing arrows for a moment after the game stops. Those must not resume a
 * paused game, or recall history at the prompt. So an arrow is dropped if it comes within so many
 * milliseconds of the last frame, or of the last dropped arrow. */
enum { LATE_ARROW_WHEN_PAUSED = 600, LATE_ARROW_AT_PROMPT = 2000 };

static bool steer(Screen *screen, int key) {
    Session *const session = screen->console->session;
    if (!is_arrow(key))
        return false;
    Text ignored = {0};
    const Steering steering = {session_next_move(session), (uint8_t)(key - PRESS_UP)};
    const bool steered = session_steer(session, steering, &ignored);
    text_free(&ignored);
    return steered;
}

/* Returns true for a timeout, a resize or a paste, which do not stop the animation as a key does. */
static bool handle_non_key(Screen *screen, int key) {
    if (key == PRESS_RESIZE)
        screen_follow(screen);
    screen->console->exit.quitting |= key == PRESS_HANGUP;
    return key == PRESS_NOTHING || key == PRESS_RESIZE || key == PRESS_PASTE;
}

static bool show_for(Screen *screen, int milliseconds) {
    const int64_t deadline = milliseconds_now() + milliseconds;
    screen->next_frame = deadline;
    screen->mode = MODE_ANIMATING;
    screen_draw(screen);
    do {
        const int key = terminal_read((int)MAX(deadline - milliseconds_now(), 0)).key;
        if (!steer(screen, key) && !handle_non_key(screen, key))
            return false;
    } while (milliseconds_now() < deadline);
    return true;
}

/* Returns false if a key ends the animation. The game is paused, so that key was probably typed for the
 * prompt, and is kept for it. */
static bool wait_for_steering(Screen *screen) {
    int64_t ready = screen->mode == MODE_ANIMATING ? milliseconds_now() + LATE_ARROW_WHEN_PAUSED : 0;
    screen->mode = MODE_WAITING;
    for (;;) {
        screen_draw(screen);
        const Press press = terminal_read(-1);
        if (is_arrow(press.key) && milliseconds_now() < ready) {
            ready = milliseconds_now() + LATE_ARROW_WHEN_PAUSED;
        } else if (press.key == ' ' || press.key == '\r' || steer(screen, press.key)) {
            screen->mode = MODE_ANIMATING;
            return true;
        } else if (!handle_non_key(screen, press.key)) {
            if (press.key != PRESS_ESCAPE && press.key != PRESS_INTERRUPT)
                screen->unread = press;
            return false;
        }
    }
}

bool show_frame(void *context, int milliseconds) {
    Screen *const screen = context;
    const bool going =
        milliseconds == UNTIL_STEERED ? wait_for_steering(screen) : show_for(screen, milliseconds);
    const bool steering =
        session_can_steer(screen->console->session) && (going || milliseconds != UNTIL_STEERED);
    screen->steering_ends = steering ? milliseconds_now() + LATE_ARROW_AT_PROMPT : 0;
    if (!going)
        screen_set_running(screen);
    return going;
}

bool is_late_arrow(Screen *screen, int key) {
    const bool late = is_arrow(key) && milliseconds_now() < screen->steering_ends;
    screen->steering_ends = late ? milliseconds_now() + LATE_ARROW_AT_PROMPT : 0;
    return late;
}
