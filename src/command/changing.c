/* The commands that change the game's state. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "command/commands.h"

enum { MAX_VARIABLES = 1000, MAX_LIVES = 1000 };

static bool apply(Console *console, Change change) {
    Session *const session = console->session;
    if (game_over(session_game(session)))
        return reject(console, "The game is over; go back first.");
    if (is_before(session_now(session), session->timeline->furthest) && !console->script.is_session)
        notify(console, "The future up to tick %d is dropped.\n", session->timeline->furthest.tick);
    session_change(session, change);
    console->revision++;
    return true;
}

static bool in_range(Console *console, int64_t value, int64_t lowest, int64_t highest) {
    return (value >= lowest && value <= highest) ||
           reject(console, "The value must be from %" PRId64 " to %" PRId64 ", not %" PRId64 ".", lowest,
                  highest, value);
}

static bool set_term(Console *console, Term term, Change change) {
    const Game *const game = session_game(console->session);
    const bool due = game->status.running != NO_GHOST && change.ghost <= game->status.running &&
                     game_is_due(game, change.ghost % GHOST_CLOCKS);
    switch (term) {
    case TERM_PC:
        change.kind = CHANGE_PC;
        return (is_running(game, change.ghost) ||
                reject(console, "Ghost %d is not running.", change.ghost)) &&
               in_range(console, change.value, 0, game_program(game, change.ghost)->length - 1) &&
               apply(console, change);
    case TERM_REQUEST:
        change.kind = CHANGE_REQUEST;
        return (due || reject(console, "Ghost %d is not about to move.", change.ghost)) &&
               in_range(console, change.value, UP, LEFT) && apply(console, change);
    case TERM_DIR:
        change.kind = CHANGE_GHOST;
        change.pose = game->view.ghosts[change.ghost];
        change.pose.direction = (uint8_t)change.value;
        return in_range(console, change.value, UP, LEFT) && apply(console, change);
    case TERM_LIVES:
        change.kind = CHANGE_LIVES;
        return in_range(console, change.value, 1, MAX_LIVES) && apply(console, change);
    case TERM_SCORE:
        change.kind = CHANGE_SCORE;
        return in_range(console, change.value, 0, INT64_MAX) && apply(console, change);
    default: return reject(console, "$%s cannot be set. To move someone, use 'place'.", terms[term].name);
    }
}

static bool assign(Console *console, const Expr *target, int64_t value) {
    const int ghost = console->session->selected;
    Change change = {.kind = CHANGE_CELL, .ghost = ghost, .cell = (int)target->value, .value = value};
    if (target->kind == NODE_TERM)
        return set_term(console, (Term)target->value, change);
    if (target->kind != NODE_CELL && target->kind != NODE_MEMORY)
        return reject(console, "Only a register, memory or part of the game can be set.");
    Evaluation evaluation = evaluation_of(session_game(console->session), ghost);
    expr_value(target, &evaluation);
    if (evaluation.error)
        return reject(console, "%s", evaluation.error);
    if (target->kind == NODE_MEMORY)
        change.cell = CELL_MEMORY + (int)expr_value(target->parts[0], &evaluation);
    return in_range(console, value, -128, 255) && apply(console, change);
}

static bool take_assigned(Console *console, const Command *command, const char *cursor, int64_t *value) {
    if (*cursor++ != '=')
        return reject_usage(console, command);
    return take_value(console, &cursor, value) && at_end(console, cursor);
}

/* The length of a `$name` that is the user's own, or 0. */
static size_t own_variable_length(const char *text) {
    size_t length = 1;
    if (*text != '$' || !isalpha((unsigned char)text[1]))
        return 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    for (int term = 0; term < TERM_COUNT; term++)
        if (strlen(terms[term].name) == length - 1 &&
            strncasecmp(text + 1, terms[term].name, length - 1) == 0)
            return 0;
    return length;
}

static bool keep_variable(Console *console, char *name, int64_t value) {
    Variables *const variables = &console->variables;
    size_t i = 0;
    while (i < variables->named.count && strcasecmp(variables->named.items[i].name, name) != 0)
        i++;
    /* In a saved session, another ghost may have been selected when the variable was made. */
    const bool programs =
        !console->script.is_session && program_symbol(session_program(console->session), name, false);
    if (i == variables->named.count && i < MAX_VARIABLES && !programs) {
        PUSH(variables->named, (Variable){name, value});
        return true;
    }
    if (i < variables->named.count)
        variables->named.items[i].value = value;
    else if (programs)
        text_set(&console->error, "A $ is always the debugger's; write the program's name as %%%s.", name);
    else
        text_set(&console->error, "There may be at most %d variables.", MAX_VARIABLES);
    free(name);
    return i < variables->named.count;
}

/* A saved session keeps its numbers, because `commands` may mention them. */
static bool set_next_number(Console *console, const char *arguments, int *last) {
    int next = 0;
    if (!take_number(console, &arguments, "The number", *last + 1,
                     console->script.is_session ? INT32_MAX / 4 * 3 : INT32_MAX / 2, &next) ||
        !at_end(console, arguments))
        return false;
    *last = next - 1;
    return true;
}

static bool set_hits(Console *console, const char *arguments) {
    Stop *const stop = take_stop(console, &arguments);
    int64_t hits = 0;
    if (!stop || !take_value(console, &arguments, &hits) || !at_end(console, arguments) ||
        !in_range(console, hits, 0, INT64_MAX / 2))
        return false;
    stop->hits = hits;
    return true;
}

bool run_set(Console *console, const Command *command, const char *arguments) {
    int64_t value = 0;
    if (take_word(&arguments, "next-stop"))
        return set_next_number(console, arguments, &console->session->stops.last_number);
    if (take_word(&arguments, "next-display"))
        return set_next_number(console, arguments, &console->last_display);
    if (!strchr(arguments, '=') && take_word(&arguments, "hits"))
        return set_hits(console, arguments);
    if (!take_word(&arguments, "var"))
        take_word(&arguments, "variable");
    if (!strchr(arguments, '='))
        return reject_usage(console, command);
    const size_t length = own_variable_length(arguments);
    if (length)
        return take_assigned(console, command, skip_spaces(arguments + length), &value) &&
               keep_variable(console, xstrndup(arguments + 1, length - 1), value);
    Expr *const target = expr_parse(&arguments, console_scope(console), &console->error);
    const bool assigned =
        target && take_assigned(console, command, arguments, &value) && assign(console, target, value);
    expr_free(target);
    return assigned;
}

/* Here `up` is always the direction, even if the program has a label of that name. */
static bool take_direction(Console *console, const char **cursor, uint8_t *direction) {
    int value = 0;
    while (value < DIRECTION_COUNT && !take_word(cursor, direction_names[value]))
        value++;
    const bool valid =
        value < DIRECTION_COUNT || take_number(console, cursor, "The direction", UP, LEFT, &value);
    *direction = (uint8_t)value;
    return valid;
}

bool run_place(Console *console, const Command *command, const char *arguments) {
    const Game *const game = session_game(console->session);
    Change change = {.kind = take_word(&arguments, "ghost") ? CHANGE_GHOST : CHANGE_LAMBDAMAN};
    int x = 0;
    int y = 0;
    if (change.kind == CHANGE_LAMBDAMAN && !take_word(&arguments, "lambdaman"))
        return reject_usage(console, command);
    if (change.kind == CHANGE_LAMBDAMAN && !game->view.has_lambdaman)
        return reject(console, "This game has no Lambda-Man.");
    if ((change.kind == CHANGE_GHOST && !take_ghost(console, &arguments, &change.ghost)) ||
        !take_number(console, &arguments, "X", 0, game->setup.maze->width - 1, &x))
        return false;
    if (*arguments++ != ',')
        return reject_usage(console, command);
    change.pose = change.kind == CHANGE_GHOST ? game->view.ghosts[change.ghost] : game->view.lambdaman;
    if (!take_number(console, &arguments, "Y", 0, game->setup.maze->height - 1, &y) ||
        (*arguments && !take_direction(console, &arguments, &change.pose.direction)) ||
        !at_end(console, arguments))
        return false;
    change.pose.x = (uint8_t)x;
    change.pose.y = (uint8_t)y;
    return (maze_is_open(game->setup.maze, x, y) || reject(console, "%d,%d is a wall.", x, y)) &&
           apply(console, change);
}

bool run_steer(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    Steering steering = {moves_decided(session_game(session)), STAY};
    if (!lambdaman_is(session->match->lambdaman, "keys"))
        return reject(console, "Only '--lambdaman keys' can be steered.");
    if ((!take_word(&arguments, "stop") && !take_direction(console, &arguments, &steering.direction)) ||
        (take_word(&arguments, "at") &&
         !take_number(console, &arguments, "The move", steering.move, INT32_MAX, &steering.move)) ||
        !at_end(console, arguments))
        return false;
    session_steer(session, steering);
    return true;
}
