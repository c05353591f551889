#include "command/assignments.h"

#include <ctype.h>
#include <string.h>

#include "command/arguments.h"
#include "command/output.h"
#include "debug/changes.h"
#include "debug/displays.h"
#include "debug/frames.h"
#include "debug/motion.h"
#include "debug/skips.h"
#include "debug/values.h"

/* In a saved session, a `$name` may be one that the selected ghost's program has too: another was selected
 * when it was made. */
static void declare_saved_name(Console *console, const char *text) {
    char *const name = xstrndup(text + 1, strcspn(text + 1, " ("));
    if (term_named(name) == TERM_COUNT)
        session_keep_named(console->session, name, 0, &console->error);
    free(name);
}

static bool assign(Console *console, const Command *command, const char *arguments) {
    Shown value;
    if (console->script.is_session && *arguments == '$')
        declare_saved_name(console, arguments);
    if (!*arguments)
        return reject_usage(console, command);
    return session_evaluate_all(console->session, arguments, &value, &console->error) &&
           (value.assigns || reject(console, "That changes nothing; write LVALUE = EXPR."));
}

/* A saved session keeps its numbers, because `commands` may mention them. They may have gone on past the
 * highest that a user can set. */
static bool set_next_number(Console *console, const char *arguments, int last, void (*set)(Session *, int)) {
    int next = 0;
    if (!take_number(console, &arguments, "The number", last + 1,
                     console->script.is_session ? INT32_MAX / 4 * 3 : INT32_MAX / 2, &next) ||
        !at_end(console, arguments))
        return false;
    set(console->session, next);
    return true;
}

static bool set_hits(Console *console, const char *arguments) {
    const Stop *const stop = take_stop(console, &arguments);
    int64_t hits = 0;
    if (!stop || !take_value(console, &arguments, &hits) || !at_end(console, arguments))
        return false;
    if (hits < 0 || hits > INT64_MAX / 2)
        return reject(console, "That is no count of hits.");
    session_set_hit_count(console->session, stop->number, hits);
    return true;
}

static bool set_entered_uses(Console *console, const char *arguments) {
    int count = 0;
    if (!take_number(console, &arguments, "The count", 0, INT16_MAX, &count) || !at_end(console, arguments))
        return false;
    session_enter_uses(console->session, count);
    return true;
}

/* `set height = 3` is about a variable of that name. */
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
    if (take_word(&arguments, "next-stop"))
        return set_next_number(console, arguments, session_stops(console->session)->last_number,
                               session_set_next_stop);
    if (take_word(&arguments, "next-display"))
        return set_next_number(console, arguments, session_displays(console->session)->last_number,
                               session_set_next_display);
    if (take_word(&arguments, "next-skip"))
        return set_next_number(console, arguments, session_skips(console->session)->last_number,
                               session_set_next_skip);
    if (strcmp(arguments, "announced") == 0) {
        session_set_announced(console->session);
        return true;
    }
    if (strcmp(arguments, "at-choice") == 0) {
        session_set_at_choice(console->session);
        return true;
    }
    if (take_word(&arguments, "entered-uses"))
        return set_entered_uses(console, arguments);
    if (take_word(&arguments, "hits"))
        return set_hits(console, arguments);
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
    if ((change.kind == CHANGE_GHOST && !take_ghost(console, &arguments, &change.ghost)) ||
        !take_number(console, &arguments, "X", 0, game->setup.maze->width - 1, &x))
        return false;
    if (*arguments++ != ',')
        return reject_usage(console, command);
    change.pose.direction = STAY;
    if (!take_number(console, &arguments, "Y", 0, game->setup.maze->height - 1, &y) ||
        (*arguments && !take_direction(console, &arguments, &change.pose.direction)) ||
        !at_end(console, arguments))
        return false;
    change.pose.x = (uint8_t)x;
    change.pose.y = (uint8_t)y;
    return session_change(console->session, change, &console->error);
}

bool run_steer(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Session *const session = console->session;
    Steering steering = {session_next_move(session), STAY};
    if ((!take_word(&arguments, "stop") && !take_direction(console, &arguments, &steering.direction)) ||
        (take_word(&arguments, "at") &&
         !take_number(console, &arguments, "The move", steering.move, INT32_MAX, &steering.move)) ||
        !at_end(console, arguments))
        return false;
    return session_steer(session, steering, &console->error);
}

bool run_init(Console *console, const Command *command, const char *arguments) {
    if (*arguments != '$' || !strchr(arguments, '='))
        return reject_usage(console, command);
    const KeptValues *const kept = session_kept_values(console->session);
    char *const name = xstrndup(arguments + 1, strcspn(arguments + 1, " \t="));
    const int index = kept_find(kept, name);
    free(name);
    return (index != NOT_KEPT && kept->named.items[index].is_set) || assign(console, command, arguments);
}
