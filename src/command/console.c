#include <string.h>

#include "command/commands.h"

void lines_clear(Lines *lines) {
    for (size_t i = 0; i < lines->count; i++)
        free(lines->items[i]);
    free(lines->items);
    *lines = (Lines){0};
}

/* All output passes through here, so no front end is ever given a control character. */
void console_print(Console *console, Tone tone, const char *format, ...) {
    if (!console->front.write || (console->script.is_session && tone <= TONE_ECHO))
        return;
    Text text = {0};
    Text visible = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    text_add_visible(&visible, text_string(&text));
    console->front.write(console->front.context, tone, text_string(&visible));
    text_free(&visible);
    text_free(&text);
}

bool say_text(Console *console, Text *text) {
    say(console, "%s", text_string(text));
    text_free(text);
    return true;
}

bool reject_usage(Console *console, const Command *command) {
    return reject(console, "Usage: %s %s", command->name, command->usage);
}

bool accept_diagnostics(Console *console, Diagnostics *diagnostics) {
    const bool clean = diagnostics->errors == 0;
    Text text = {0};
    diagnostics_format(diagnostics, &text);
    console_print(console, clean ? TONE_NOTICE : TONE_ERROR, "%s", text_string(&text));
    text_free(&text);
    diagnostics_free(diagnostics);
    return clean;
}

void console_show_error(Console *console) {
    if (console->error.length)
        console_print(console, TONE_ERROR, "%s\n", console->error.bytes);
    text_clear(&console->error);
    console->script.located = false;
}

static void hear(void *context, const char *text, bool is_notice) {
    console_print(context, is_notice ? TONE_NOTICE : TONE_RESULT, "%s", text);
}

void console_attach(Console *console, FrontEnd front) {
    console->front = front;
    console->session->listener = (Listener){front.write ? hear : NULL, console};
    console->session->timeline->attention = front.attention;
}

void console_adopt(Console *console, Session *session) {
    session_free(console->session);
    console->session = session;
    console->listed_last = 0;
    console->revision++;
    console->sessions++;
    text_clear(&console->status);
    memset(console->stamps, 0, sizeof console->stamps);
    console_attach(console, console->front);
}

void console_open(Console *console, Match *match, size_t history_cap) {
    Session *const session = session_new(match, history_cap);
    session_jump(session, at_moment(session->start));
    console_adopt(console, session);
}

Console *console_new(Match *match, bool owns_match, size_t history_cap, FrontEnd front) {
    Console *const console = xcalloc(1, sizeof *console);
    console->owns_match = owns_match;
    console->front = front;
    console_open(console, match, history_cap);
    return console;
}

void console_free(Console *console) {
    Match *const match = console->session->match;
    session_free(console->session);
    if (console->owns_match)
        match_free(match);
    for (size_t i = 0; i < console->variables.named.count; i++)
        free(console->variables.named.items[i].name);
    console_forget_marks(console);
    console_forget_displays(console);
    free(console->variables.named.items);
    free(console->variables.printed.items);
    free(console->displays.items);
    free(console->marks.items);
    free(console->repeat);
    lines_clear(&console->collected);
    lines_clear(&console->pending);
    text_free(&console->error);
    text_free(&console->status);
    free(console);
}

const char *console_prompt(const Console *console) {
    return console->collecting ? ">" : "(ghostdbg) ";
}

static bool collect(Console *console, const char *line) {
    const char *cursor = line;
    if (strcmp(line, "end") != 0) {
        const Command *const command =
            strcmp(line, "silent") == 0 ? commands : command_find(commands, &cursor, &console->error);
        if (!command)
            return false;
        if (command->run == run_commands)
            return reject(console, "'commands' cannot be nested.");
        PUSH(console->collected, xstrdup(line));
        return true;
    }
    Stop *const stop = stops_find(&console->session->stops, console->collecting);
    if (stop) {
        stop_clear_commands(stop);
        for (size_t i = 0; i < console->collected.count; i++)
            PUSH(stop->commands, xstrdup(console->collected.items[i]));
    }
    console_cancel(console);
    return true;
}

void console_cancel(Console *console) {
    lines_clear(&console->collected);
    console->collecting = 0;
}

bool console_is_interrupted(const Console *console) {
    return console->front.attention.interrupted && *console->front.attention.interrupted;
}

static bool dispatch(Console *console, const char *line) {
    if (console_is_interrupted(console))
        return reject(console, "Interrupted.");
    if (console->collecting)
        return collect(console, line);
    const Command *const command = command_find(commands, &line, &console->error);
    if (command && !*command->usage && *line)
        return reject(console, "'%s' takes no argument.", command->name);
    return command && command->run(console, command, line);
}

/* A motion among a stop's commands ends them and may queue others, so this loops instead of recursing. */
static bool drain(Console *console) {
    bool succeeded = true;
    console->draining = true;
    while (succeeded && console->pending.count && !console->quitting) {
        Lines lines = console->pending;
        console->pending = (Lines){0};
        console->resumed = false;
        for (size_t i = 0; i < lines.count && succeeded && !console->resumed && !console->quitting; i++)
            succeeded = dispatch(console, lines.items[i]);
        lines_clear(&lines);
    }
    lines_clear(&console->pending);
    console->draining = false;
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
        console_check_files(console);
        succeeded = dispatch(console, command) && (console->draining || drain(console));
    }
    free(command);
    return succeeded;
}

/* `list LOC` repeats as `list`, which goes on from there. */
static void remember(Console *console, const char *line) {
    const char *arguments = line;
    Text ignored = {0};
    const Command *const command = console->collecting ? NULL : command_find(commands, &arguments, &ignored);
    text_free(&ignored);
    free(console->repeat);
    console->repeat = NULL;
    if (command && command->repeats)
        console->repeat = xstrdup(command->run == run_list && *arguments != '-' ? command->name : line);
}

bool console_enter(Console *console, const char *line) {
    if (*skip_spaces(line))
        remember(console, line);
    else if (console->repeat)
        line = console->repeat;
    const bool succeeded = console_execute(console, line);
    console_show_error(console);
    return succeeded;
}

bool run_quit(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int status = 0;
    if (*arguments &&
        !(take_number(console, &arguments, "The exit status", 0, 255, &status) && at_end(console, arguments)))
        return false;
    console->exit_status = status;
    console->quitting = true;
    return true;
}
