/* Blocks stay as lines, and are never parsed into a tree. As in gdb, a user-defined command replaces $arg0 in
 * each line just before it runs that line, so a line has no meaning until then. User-defined commands are
 * rows of the same table as the built-in ones.
 *
 * A command that opens a block, such as `if`, has its handler called twice. The first call comes as soon as
 * its line is read, with no `context.body`, and only checks the arguments. The lines up to the matching `end`
 * are then collected, and the second call has them as its body. Inside another block there is no first call.
 *
 * The commands of a stop do not run inside the motion that reached it. console_arrive() queues them, and they
 * run once the command that moved has returned. */
#include "console/interpreter.h"

#include <string.h>

#include "console/arrivals.h"
#include "console/blocks.h"
#include "console/output.h"
#include "console/reloading.h"
#include "debug/frames.h"

enum { MAX_DEPTH = 4096 }; /* of commands that run one another; it bounds the C stack */

const char *console_prompt(const Console *console) {
    static const char indented[] = "                >";
    if (!console_is_collecting(console))
        return console->settings.prompt;
    const size_t indent = MIN((size_t)MAX(console->input.nesting.depth, 1), sizeof indented - 1);
    return indented + sizeof indented - 1 - indent;
}

void console_cancel(Console *console) {
    lines_clear(&console->input.collected);
    text_clear(&console->input.unfinished);
    console->input.nesting = (Nesting){0};
}

/* As in gdb, `define hook-NAME` runs before that command, and `define hookpost-NAME` after it. */
static bool run_hook(Console *console, const char *prefix, const Command *command) {
    if (!console_runs_hooks(console))
        return true;
    char *const name = xformat("%s-%s", prefix, command->name);
    const Command *const hook = command_named(console->commands, name);
    free(name);
    return !hook || hook->run(console, hook, "");
}

static bool may_run(Console *console, const Command *command, const char *arguments) {
    if (is_interrupted(&console->front.progress_hooks))
        return reject(console, "Interrupted.");
    console->input.is_too_deep = console->context.depth == MAX_DEPTH;
    if (console->input.is_too_deep)
        return reject(console, "Commands may run one another at most %d deep.", MAX_DEPTH);
    if (command->flags & USES_FILES && console->is_confined)
        return reject(console, "'%s' is switched off.", command->name);
    return command->usage || !*arguments || reject(console, "'%s' takes no argument.", command->name);
}

static bool run_with_hooks(Console *console, const Command *command, const char *arguments,
                           const Block *body) {
    if (!may_run(console, command, arguments))
        return false;
    const LineContext outer = console->context;
    console->context.depth++;
    bool succeeded = run_hook(console, "hook", command);
    console->context.body = body;
    if (succeeded)
        succeeded = command->run(console, command, arguments) && run_hook(console, "hookpost", command);
    console->context = outer;
    return succeeded;
}

static bool should_continue(const Console *console) {
    const uint64_t last = console->context.ends_after;
    return !console->exit.quitting && console->loop_jump == NO_LOOP_JUMP &&
           (!last || session_revision(console->session).motions == last);
}

/* The innermost frame is selected again afterwards, unless the commands have chosen another. */
static bool run_in_frame(Console *console, const StopCommands *commands) {
    Session *const session = console->session;
    Text ignored = {0}; /* an earlier stop's commands may have selected a ghost that has no such frame */
    const bool went_up = commands->frame && session_select_frame(session, commands->frame, &ignored);
    const bool succeeded =
        console_run_block(console, &(Block){commands->lines.items, commands->lines.count, -1});
    if (went_up && should_continue(console) && session_frame_level(session) == commands->frame)
        session_select_frame(session, 0, &ignored);
    text_free(&ignored);
    return succeeded;
}

/* A motion among a stop's commands ends them and may queue others, so this loops instead of recursing. */
static bool run_queue(Console *console) {
    ConsoleInput *const input = &console->input;
    const LineContext outer = console->context;
    bool succeeded = true;
    if (input->is_running_queue)
        return true;
    input->is_running_queue = true;
    while (succeeded && input->queue.count && !console->exit.quitting) {
        CommandQueue queue = input->queue;
        input->queue = (CommandQueue){0};
        console->context = (LineContext){.depth = outer.depth,
                                         .calls = outer.calls,
                                         .ends_after = session_revision(console->session).motions};
        for (size_t i = 0; i < queue.count && succeeded && should_continue(console); i++)
            succeeded = run_in_frame(console, &queue.items[i]);
        command_queue_clear(&queue);
    }
    command_queue_clear(&input->queue);
    input->is_running_queue = false;
    console->context = outer;
    return succeeded;
}

bool console_finish_motion(Console *console, Arrival arrival) {
    return console_arrive(console, arrival) && run_queue(console);
}

/* If the line opens a block, `*index` moves from it to its `end`. With no block, it must open none. */
static bool run_statement(Console *console, const char *line, const Block *block, size_t *index) {
    if (console->settings.trace_commands)
        say(console, "+%s\n", line);
    const Command *const command = command_find(console->commands, &line, &console->error);
    Block body = {0};
    if (!command)
        return false;
    if (command->flags & READS_LINES) {
        if (!block)
            return reject(console, "'%s' needs lines of its own; put it in a command made by 'define'.",
                          command->name);
        const size_t end =
            block_find(block, console->commands, *index + 1, command->flags & READS_TEXT ? "" : "end");
        body = block_part(block, *index + 1, end);
        *index = end;
    }
    return run_with_hooks(console, command, line, &body) && run_queue(console);
}

bool console_run_line(Console *console, const char *line) {
    return run_statement(console, line, NULL, NULL);
}

bool console_run_block(Console *console, const Block *block) {
    for (size_t i = 0; i < block->count && should_continue(console); i++) {
        const size_t first = i;
        char *const line = substitute_arguments(console, block->lines[i]);
        const bool succeeded = line && (!*line || run_statement(console, line, block, &i));
        free(line);
        if (succeeded)
            continue;
        if (block->lines_after >= 0 && !console->input.lines_back)
            console->input.lines_back = block->lines_after + (int)(block->count - 1 - first);
        return false;
    }
    return true;
}

/* Blank lines and comments are kept as empty ones, so that a failure can name its line. */
static bool collect(Console *console, const char *line) {
    ConsoleInput *const input = &console->input;
    PUSH(input->collected, xstrdup(*line == '#' && !input->nesting.in_text ? "" : line));
    nest_line(&input->nesting, console->commands, line);
    if (input->nesting.depth > MAX_NESTING) {
        console_cancel(console);
        return reject(console, "Blocks may be nested at most %d deep.", MAX_NESTING);
    }
    if (input->nesting.depth > 0)
        return true;
    Lines lines = input->collected;
    input->collected = (Lines){0};
    const bool succeeded = console_run_block(console, &(Block){lines.items, lines.count, 0});
    lines_clear(&lines);
    return succeeded;
}

/* A command that opens a block first runs without it, so a mistake shows before the lines are typed. */
static bool begin_command(Console *console, const char *line) {
    const char *arguments = line;
    const Command *const command = command_find(console->commands, &arguments, NULL);
    console_notice_saves(console);
    if (!command || !(command->flags & READS_LINES))
        return console_run_line(console, line);
    if (!may_run(console, command, arguments) || !command->run(console, command, arguments))
        return false;
    return collect(console, line);
}

static char *trim(const char *line) {
    line = skip_spaces(line);
    const char *end = line;
    for (const char *cursor = line; *cursor; cursor = skip_spaces(end))
        end = cursor + 1;
    return xstrndup(line, (size_t)(end - line));
}

/* As in gdb, a backslash joins the next line to this one. A saved session has every command on one line. */
static bool is_continued(const Console *console, const char *line) {
    const size_t length = strlen(line);
    size_t backslashes = 0;
    while (backslashes < length && line[length - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2 && *skip_spaces(line) != '#' && !console->script.is_session &&
           !console->input.nesting.in_text;
}

bool console_execute(Console *console, const char *line) {
    Text *const whole = &console->input.unfinished;
    const bool continues = is_continued(console, line);
    text_append(whole, line, strnlen(line, MAX_COMMAND_LENGTH + 2) - continues);
    const bool fits = fits_command(console, whole->length);
    if (fits && continues)
        return true;
    char *const command = trim(fits ? text_string(whole) : "");
    text_clear(whole);
    const LineContext outer = console->context;
    bool succeeded = fits;
    console->context = (LineContext){.depth = outer.depth,
                                     .calls = outer.calls,
                                     .applications = outer.applications,
                                     .in_hook = outer.in_hook};
    console->input.lines_back = 0;
    if (fits && console->input.collected.count)
        succeeded = collect(console, command);
    else if (*command && *command != '#')
        succeeded = begin_command(console, command);
    console->context = outer;
    free(command);
    return succeeded;
}

/* `list LOC` repeats as `list`, which goes on from there, but `list -` goes on backwards. */
static void remember_for_repeat(Console *console, const char *line) {
    ConsoleInput *const input = &console->input;
    const char *arguments = line;
    const Command *const command =
        console_is_collecting(console) ? NULL : command_find(console->commands, &arguments, NULL);
    free(input->repeat);
    input->repeat = NULL;
    if (command && command->flags & REPEATS && !is_continued(console, line))
        input->repeat = xstrdup(command->flags & REPEATS_BARE && *arguments != '-' ? command->name : line);
}

bool console_enter(Console *console, const char *line) {
    if (*skip_spaces(line))
        remember_for_repeat(console, line);
    else if (console->input.repeat)
        line = console->input.repeat;
    const bool succeeded = console_execute(console, line);
    console_show_error(console);
    return succeeded;
}
