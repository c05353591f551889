/* The commands that draw the maze as text: `info maze` and `whatif`. */
#include "command/handlers.h"

#include "console/arguments.h"
#include "console/output.h"
#include "console/wording.h"
#include "debug/collisions.h"
#include "debug/runs.h"
#include "debug/whatif.h"
#include "game/trace.h"

static void format_probes(Text *out, Session *session) {
    const Recording *const run = session_latest_run(session);
    if (!run)
        return;
    const int done = session_cpu(session)->steps;
    const size_t start = out->length;
    Set listed[MAX_SIDE] = {{{0}}};
    for (int step = 0; (step = recording_next_probe(run, step, done)) < done; step++) {
        const Pose square = probed_square(&run->steps[step]);
        if (!set_has(&listed[square.y], square.x))
            text_printf(out, "%s %d,%d", out->length == start ? "Probed in this run:" : "", square.x,
                        square.y);
        set_add(&listed[square.y], square.x);
    }
    text_add(out, out->length == start ? "" : "\n");
}

static bool is_occupied(const View *view, Pose square) {
    bool occupied = view->has_lambdaman && same_square(view->lambdaman, square);
    for (int ghost = 0; ghost < view->ghost_count; ghost++)
        occupied |= same_square(view->ghosts[ghost], square);
    return occupied;
}

/* Draws the pins into the maze's rows, with which `out` must begin, and adds a line for each. */
static void format_pins(Text *out, const Session *session) {
    const Game *const game = session_game(session);
    const Pins *const pins = session_pins(session);
    for (size_t i = 0; i < pins->count; i++) {
        const Pin *const pin = &pins->items[i];
        const PinPlace place = session_pin_place(session, pin);
        if (place.known && !place.error && maze_has_square(game->setup.maze, place.x, place.y) &&
            !is_occupied(&game->view, (Pose){(uint8_t)place.x, (uint8_t)place.y}))
            out->bytes[place.y * (game->setup.maze->width + 1) + place.x] = pin_letter(pin);
        text_printf(out, "%c is the pin %s: ", pin_letter(pin), pin->name);
        format_pin_place(out, session, pin);
        text_add(out, "\n");
    }
}

bool info_maze(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Session *const session = console->session;
    Text text = {0};
    format_maze(&text, session_game(session), session_selected(session));
    if (session_shows_collision(session))
        format_collision(&text, session_game(session), session_collider(session));
    format_pins(&text, session);
    format_probes(&text, session);
    return say_text(console, &text);
}

static bool print_whatif(Console *console) {
    const Maze *const maze = session_game(console->session)->setup.maze;
    Whatif *const whatif = xcalloc(1, sizeof *whatif);
    Text text = {0};
    session_whatif(console->session, whatif);
    for (int y = 0; y < maze->height; y++) {
        for (int x = 0; x < maze->width; x++)
            text_append(&text, maze_is_open(maze, x, y) ? &"^>v<."[whatif->requests[y][x]] : "#", 1);
        text_add(&text, "\n");
    }
    free(whatif);
    return say_text(console, &text);
}

bool run_whatif(Console *console, const Command *command, const char *arguments) {
    Arrangement *const arrangement = &console->arrangement;
    const bool on = take_word(&arguments, "on");
    const bool off = !on && take_word(&arguments, "off");
    const bool as_text = !on && !off && take_word(&arguments, "text");
    if (*arguments)
        return reject_usage(console, command);
    if (as_text || (!on && !off && (!console->front.has_screen || console->redirection.pipe)))
        return print_whatif(console);
    arrangement->whatif = on || (!off && !arrangement->whatif);
    arrangement->closed[PANE_MAZE] &= !arrangement->whatif;
    return true;
}
