#include "command/assignments.h"

#include <ctype.h>
#include <string.h>

#include "command/arguments.h"
#include "command/output.h"
#include "command/wording.h"
#include "debug/changes.h"
#include "debug/displays.h"
#include "debug/motion.h"
#include "debug/values.h"

static bool take_assigned(Console *console, const Command *command, const char *cursor, int64_t *value) {
    if (*cursor++ != '=')
        return reject_usage(console, command);
    return take_value(console, &cursor, value) && at_end(console, cursor);
}

/* A `$name` that is the user's own, without its $; or null. The caller frees it. */
static char *own_name(const char *text) {
    size_t length = 0;
    if (*text++ != '$' || !isalpha((unsigned char)*text))
        return NULL;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    char *const name = xstrndup(text, length);
    if (term_named(name) == TERM_COUNT)
        return name;
    free(name);
    return NULL;
}

/* A new name that the program has too is most likely a slip. In a saved session it is none: another ghost was
 * selected when it was made. */
static bool keep_value(Console *console, const char *name, int64_t value) {
    if (!console->script.is_session && !kept_value_named(session_kept_values(console->session), name) &&
        program_symbol(session_program(console->session), name, false))
        return reject(console, "A $ is always the debugger's; write the program's name as %%%s.", name);
    return session_keep_named(console->session, name, value, &console->error);
}

static bool assign(Console *console, const Command *command, const char *arguments) {
    int64_t value = 0;
    char *const name = own_name(arguments);
    if (name) {
        const bool kept =
            take_assigned(console, command, skip_spaces(arguments + 1 + strlen(name)), &value) &&
            keep_value(console, name, value);
        free(name);
        return kept;
    }
    Expr *const target = session_parse(console->session, &arguments, &console->error);
    const bool assigned = target && take_assigned(console, command, arguments, &value) &&
                          session_assign(console->session, target, value, &console->error);
    expr_free(target);
    return assigned;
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

static bool set_trace(Console *console, const char *arguments) {
    static const char *const synonyms[TRACING_COUNT] = {"on", "ghost", "off"};
    for (Tracing tracing = 0; tracing < TRACING_COUNT; tracing++)
        if (strcasecmp(arguments, tracing_names[tracing]) == 0 ||
            strcasecmp(arguments, synonyms[tracing]) == 0) {
            session_set_tracing(console->session, tracing);
            return true;
        }
    return reject(console, "Choose all, selected or none. It is now %s.",
                  tracing_names[session_tracing(console->session)]);
}

bool run_set(Console *console, const Command *command, const char *arguments) {
    if (!strchr(arguments, '=') && take_word(&arguments, "trace"))
        return set_trace(console, arguments);
    if (take_word(&arguments, "next-stop"))
        return set_next_number(console, arguments, session_stops(console->session)->last_number,
                               session_set_next_stop);
    if (take_word(&arguments, "next-display"))
        return set_next_number(console, arguments, session_displays(console->session)->last_number,
                               session_set_next_display);
    if (strcmp(arguments, "announced") == 0) {
        session_set_announced(console->session);
        return true;
    }
    if (strcmp(arguments, "at-choice") == 0) {
        session_set_at_choice(console->session);
        return true;
    }
    if (!strchr(arguments, '='))
        return take_word(&arguments, "hits") ? set_hits(console, arguments) : reject_usage(console, command);
    if (!take_word(&arguments, "var"))
        take_word(&arguments, "variable");
    return assign(console, command, arguments);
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
