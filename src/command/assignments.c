/* The commands that change the game or keep a value: `set`, `place` and `steer`. */
#include "command/handlers.h"

#include <ctype.h>
#include <string.h>

#include "console/arguments.h"
#include "console/output.h"
#include "debug/changes.h"
#include "debug/motion.h"
#include "debug/values.h"

/* Makes the convenience variable before a saved session assigns to it. The selected ghost's program may have
 * a `$name` of the same spelling, because another ghost was selected when the user made the variable. */
static void declare_saved_name(Console *console, const char *text) {
    char *const name = xstrndup(text + 1, strcspn(text + 1, " ("));
    if (term_named(name) == TERM_COUNT)
        session_keep_named(console->session, name, 0, &console->error);
    free(name);
}

static bool assign(Console *console, const Command *command, const char *arguments) {
    ShownValue value;
    if (console->script.is_session && *arguments == '$')
        declare_saved_name(console, arguments);
    if (!*arguments)
        return reject_usage(console, command);
    if (!session_evaluate_all(console->session, arguments, &value, &console->error))
        return false;
    return value.assigns || reject(console, "That changes nothing; write LVALUE = EXPR.");
}

/* Tells an assignment from a setting: `set height = 3` assigns to a variable called height. */
static bool is_assignment(const char *text) {
    const char *rest = text;
    while (isalnum((unsigned char)*rest) || *rest == '_')
        rest++;
    rest = skip_spaces(rest);
    return !isalpha((unsigned char)*text) || *rest == '[' || *rest == '.' || strncmp(rest, "++", 2) == 0 ||
           strncmp(rest, "--", 2) == 0 || rest[strspn(rest, "+-*/%&|^<>")] == '=';
}

bool run_set(Console *console, const Command *command, const char *arguments) {
    if (!*arguments)
        return reject_usage(console, command);
    if (take_word(&arguments, "var") || take_word(&arguments, "variable") || is_assignment(arguments))
        return assign(console, command, arguments);
    const Command *const setting = command_find_topic(command, &arguments, &console->error);
    return setting && setting->run(console, setting, arguments);
}

bool run_place(Console *console, const Command *command, const char *arguments) {
    const Game *const game = session_game(console->session);
    Change change = {.kind = take_word(&arguments, "ghost") ? CHANGE_GHOST : CHANGE_LAMBDAMAN};
    int x = 0;
    int y = 0;
    if (change.kind == CHANGE_LAMBDAMAN && !take_word(&arguments, "lambdaman"))
        return reject_usage(console, command);
    if (change.kind == CHANGE_GHOST && !take_ghost(console, &arguments, &change.ghost))
        return false;
    if (!take_number(console, &arguments, "X", 0, game->setup.maze->width - 1, &x))
        return false;
    if (*arguments++ != ',')
        return reject_usage(console, command);
    change.pose.direction = STAY;
    if (!take_number(console, &arguments, "Y", 0, game->setup.maze->height - 1, &y))
        return false;
    if (*arguments && !take_direction(console, &arguments, &change.pose.direction))
        return false;
    if (!at_end(console, arguments))
        return false;
    change.pose.x = (uint8_t)x;
    change.pose.y = (uint8_t)y;
    return session_change(console->session, change, &console->error);
}

bool run_steer(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    Steering steering = {session_next_move(session), STAY};
    if (!take_word(&arguments, "stop") && !take_direction(console, &arguments, &steering.direction))
        return false;
    if (take_word(&arguments, "at") &&
        !take_number(console, &arguments, "The move", steering.move, INT32_MAX, &steering.move))
        return false;
    return at_end(console, arguments) && session_steer(session, steering, &console->error);
}

bool run_init_if_undefined(Console *console, const Command *command, const char *arguments) {
    if (*arguments != '$' || !strchr(arguments, '='))
        return reject_usage(console, command);
    const KeptValues *const kept = session_kept_values(console->session);
    char *const name = xstrndup(arguments + 1, strcspn(arguments + 1, " \t="));
    const int index = kept_find(kept, name);
    free(name);
    return (index != NOT_KEPT && kept->named.items[index].is_set) || assign(console, command, arguments);
}
