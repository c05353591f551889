/* The commands that run other commands: `if`, `while`, `eval` and `thread apply`. */
#include "command/handlers.h"

#include <ctype.h>

#include "console/arguments.h"
#include "console/blocks.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "debug/frames.h"
#include "debug/values.h"

enum { TURNS_PER_PROGRESS = 64, MAX_APPLICATIONS = MAX_GHOSTS * MAX_GHOSTS };

/* Not inlined, so that its ShownValue is not on the stack at each level of nesting. */
__attribute__((noinline)) static bool test_condition(Console *console, const char *condition, bool *holds) {
    ShownValue value;
    const bool valid = session_evaluate_all(console->session, condition, &value, &console->error);
    *holds = valid && value.number;
    return valid;
}

bool run_if(Console *console, const Command *command, const char *arguments) {
    const Block *const body = console->context.body;
    bool holds = false;
    if (!*arguments)
        return reject_usage(console, command);
    if (!body)
        return true;
    if (!test_condition(console, arguments, &holds))
        return false;
    const size_t middle = block_find(body, console->commands, 0, "else");
    const Block part = holds ? block_part(body, 0, middle) : block_part(body, middle + 1, body->count);
    return console_run_block(console, &part);
}

/* A motion does not end a loop, even among a stop's commands. */
bool run_while(Console *console, const Command *command, const char *arguments) {
    const Block *const body = console->context.body;
    const ProgressHooks *const hooks = &console->front.progress_hooks;
    if (!*arguments)
        return reject_usage(console, command);
    if (!body)
        return true;
    console->context.loops++;
    console->context.ends_after = 0;
    bool holds = true;
    for (unsigned turn = 1; holds && !console->exit.quitting; turn++) {
        if (hooks->progress && turn % TURNS_PER_PROGRESS == 0)
            hooks->progress(hooks->context, session_game(console->session));
        if (is_interrupted(hooks))
            return reject(console, "Interrupted.");
        bool succeeded = test_condition(console, arguments, &holds);
        if (holds)
            succeeded = console_run_block(console, body);
        holds &= console->loop_jump != LOOP_BREAK;
        console->loop_jump = NO_LOOP_JUMP;
        if (!succeeded)
            return false;
    }
    return true;
}

bool run_loop_jump(Console *console, const Command *command, const char *arguments) {
    (void)arguments;
    if (!console->context.loops)
        return reject(console, "'%s' is not inside a 'while'.", command->name);
    console->loop_jump = (LoopJump)command->variant;
    return true;
}

bool run_misplaced(Console *console, const Command *command, const char *arguments) {
    (void)arguments;
    return reject(console, "'%s' belongs to no block here.", command->name);
}

bool run_eval(Console *console, const Command *command, const char *arguments) {
    (void)command;
    Text line = {0};
    bool succeeded = session_printf(console->session, arguments, &line, &console->error);
    while (line.length && isspace((unsigned char)line.bytes[line.length - 1]))
        line.bytes[--line.length] = '\0';
    char *const expanded = succeeded ? substitute_arguments(console, text_string(&line)) : NULL;
    succeeded = expanded && (!*expanded || console_run_line(console, expanded));
    free(expanded);
    text_free(&line);
    return succeeded;
}

static bool take_ghosts(Console *console, const char **cursor, Set *ghosts) {
    const int count = session_game(console->session)->view.ghost_count;
    *ghosts = take_word(cursor, "all") ? set_range(0, count - 1) : (Set){{0}};
    while (isdigit((unsigned char)**cursor)) {
        char *end = NULL;
        const long first = strtol(*cursor, &end, 10);
        const long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
        if (last < first || last >= count)
            return reject(console, "The ghosts are 0 to %d.", count - 1);
        const Set more = set_range((int)first, (int)last);
        set_join(ghosts, &more);
        *cursor = skip_spaces(end);
    }
    return true;
}

static bool apply_to_ghosts(Console *console, const char *arguments) {
    const int selected = session_selected(console->session);
    Set ghosts;
    bool quiet = false;
    bool shows_errors = false;
    bool hides_errors = false;
    if (!take_ghosts(console, &arguments, &ghosts))
        return false;
    for (const char *before = ""; before != arguments;) {
        before = arguments;
        quiet |= take_word(&arguments, "-q");
        shows_errors |= take_word(&arguments, "-c");
        hides_errors |= take_word(&arguments, "-s");
        take_word(&arguments, "-ascending");
    }
    if (!set_size(&ghosts) || !*arguments)
        return reject(console, "Usage: thread apply all|N... [-q] [-c|-s] COMMAND");
    console->context.applications = MAX(console->context.applications, 1) * set_size(&ghosts);
    console->input.is_too_deep = console->context.applications > MAX_APPLICATIONS;
    if (console->input.is_too_deep)
        return reject(console, "One 'apply' inside another may run a command at most %d times.",
                      MAX_APPLICATIONS);
    bool succeeded = true;
    FOR_EACH(ghost, &ghosts) {
        if (!succeeded || console->exit.quitting || ghost >= session_game(console->session)->view.ghost_count)
            break;
        session_select(console->session, ghost);
        if (!quiet)
            say(console, "\nGhost %d:\n", ghost);
        succeeded = console_run_line(console, arguments);
        if (!succeeded && (shows_errors || hides_errors))
            succeeded = !console->input.is_too_deep && !is_interrupted(&console->front.progress_hooks);
        if (succeeded && hides_errors)
            text_clear(&console->error);
        if (succeeded)
            console_show_error(console);
    }
    /* The command may have opened another game, with fewer ghosts. */
    if (selected < session_game(console->session)->view.ghost_count)
        session_select(console->session, selected);
    return succeeded;
}

bool run_thread(Console *console, const Command *command, const char *arguments) {
    if (take_word(&arguments, "apply"))
        return apply_to_ghosts(console, arguments);
    return run_ghost(console, command, arguments);
}
