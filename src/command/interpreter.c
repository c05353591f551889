#include "command/interpreter.h"

#include <string.h>

#include "command/command.h"
#include "command/output.h"
#include "debug/files.h"
#include "debug/stops.h"

const char *console_prompt(const Console *console) {
    return console->input.collecting ? ">" : "(ghostdbg) ";
}

void console_cancel(Console *console) {
    lines_clear(&console->input.collected);
    console->input.collecting = 0;
}

static bool collect(Console *console, const char *line) {
    Input *const input = &console->input;
    if (strcmp(line, "end") == 0) {
        if (session_find_stop(console->session, input->collecting))
            session_set_commands(console->session, input->collecting, &input->collected);
        console_cancel(console);
        return true;
    }
    if (strcmp(line, "silent") != 0) {
        const char *cursor = line;
        const Command *const command = command_find(console->commands, &cursor, &console->error);
        if (!command)
            return false;
        if (command->traits & READS_LINES)
            return reject(console, "'%s' cannot be nested.", command->name);
    }
    PUSH(input->collected, xstrdup(line));
    return true;
}

static bool dispatch(Console *console, const char *line) {
    if (is_interrupted(&console->front.attention))
        return reject(console, "Interrupted.");
    if (console->input.collecting)
        return collect(console, line);
    const Command *const command = command_find(console->commands, &line, &console->error);
    if (command && !*command->usage && *line)
        return reject(console, "'%s' takes no argument.", command->name);
    return command && command->run(console, command, line);
}

/* A motion among a stop's commands ends them and may queue others, so this loops instead of recursing. */
static bool drain(Console *console) {
    Input *const input = &console->input;
    bool succeeded = true;
    input->draining = true;
    while (succeeded && input->pending.count && !console->exit.quitting) {
        const uint64_t motions = session_revision(console->session).motions;
        Lines lines = input->pending;
        input->pending = (Lines){0};
        for (size_t i = 0; i < lines.count && succeeded &&
                           session_revision(console->session).motions == motions && !console->exit.quitting;
             i++)
            succeeded = dispatch(console, lines.items[i]);
        lines_clear(&lines);
    }
    lines_clear(&input->pending);
    input->draining = false;
    return succeeded;
}

static char *trim(const char *line) {
    line = skip_spaces(line);
    const char *end = line;
    for (const char *cursor = line; *cursor; cursor = skip_spaces(end))
        end = cursor + 1;
    return xstrndup(line, (size_t)(end - line));
}

bool console_execute(Console *console, const char *line) {
    if (strnlen(line, MAX_COMMAND_LENGTH + 1) > MAX_COMMAND_LENGTH)
        return reject(console, "A command may have at most %d bytes.", MAX_COMMAND_LENGTH);
    char *const command = trim(line);
    bool succeeded = true;
    if (*command && *command != '#') {
        session_check_files(console->session);
        succeeded = dispatch(console, command) && (console->input.draining || drain(console));
    }
    free(command);
    return succeeded;
}

/* `list LOC` repeats as `list`, which goes on from there, but `list -` goes on backwards. */
static void remember(Console *console, const char *line) {
    Input *const input = &console->input;
    const char *arguments = line;
    const Command *const command =
        input->collecting ? NULL : command_find(console->commands, &arguments, NULL);
    free(input->repeat);
    input->repeat = NULL;
    if (command && command->traits & REPEATS)
        input->repeat = xstrdup(command->traits & GOES_ON && *arguments != '-' ? command->name : line);
}

bool console_enter(Console *console, const char *line) {
    if (*skip_spaces(line))
        remember(console, line);
    else if (console->input.repeat)
        line = console->input.repeat;
    const bool succeeded = console_execute(console, line);
    console_show_error(console);
    return succeeded;
}
