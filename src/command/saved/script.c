/* Scripts, and the commands `source` and `quit`. */
#include "command/saved/script.h"

#include <string.h>

#include "command/handlers.h"
#include "command/saved/migration.h"
#include "command/saved/saved_session.h"
#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "debug/reopening.h"

bool console_script_line(Console *console, const char *name, int number, const char *line) {
    const bool outermost = !console->script.path;
    if (outermost)
        console->script.path = name;
    const bool succeeded = console_execute(console, line);
    if (outermost)
        console->script.path = NULL;
    if (succeeded)
        return true;
    if (!console->script.error_names_line) {
        number -= console->input.lines_back;
        ScriptFailure *const failure = &console->exit.failure;
        free(failure->file);
        free(failure->message);
        *failure = (ScriptFailure){xstrdup(name), xstrdup(text_string(&console->error)), number};
        text_set(&console->error, "%s:%d: error: %s", name, number, failure->message);
    }
    console->script.error_names_line = true;
    return false;
}

bool console_finish_script(Console *console, const char *name) {
    if (!console_is_collecting(console))
        return true;
    const char *const opener = console->input.collected.count ? console->input.collected.items[0] : NULL;
    if (opener)
        text_set(&console->error, "%s: error: '%.*s' has no 'end'.", name, (int)command_name_length(opener),
                 opener);
    else
        text_set(&console->error, "%s: error: the last line ends with a backslash.", name);
    console_cancel(console);
    return false;
}

static bool run_line(Console *console, const Source *source, int number, int64_t format) {
    const char *const line = source_line(source, number);
    if (format != 1)
        return console_script_line(console, source->name, number, line);
    Text migrated = {0};
    migrate_line(&migrated, line, console);
    bool succeeded = true;
    for (char *rest = migrated.bytes; rest && succeeded;)
        succeeded = console_script_line(console, source->name, number, strsep(&rest, "\n"));
    text_free(&migrated);
    return succeeded;
}

/* If a file has changed since the session was saved, a line that fails is shown and skipped, so that the user
 * keeps the rest. A failed `commands` is skipped with its block. */
static bool run_lines(Console *console, const Source *source, int64_t format) {
    for (int line = 1; line <= source_line_count(source) && !console->exit.quitting; line++) {
        if (run_line(console, source, line, format))
            continue;
        if (!console->script.skips_errors || is_interrupted(&console->front.progress_hooks)) {
            console_cancel(console);
            return false;
        }
        console_show_error(console);
        if (strncmp(source_line(source, line), "commands", strlen("commands")) == 0)
            while (line < source_line_count(source) && strcmp(source_line(source, line), "end") != 0)
                line++;
    }
    return console_finish_script(console, source->name);
}

bool console_run_script(Console *console, const Source *source) {
    const Script outer = console->script;
    const char *const header = source_line(source, 1);
    const bool is_session = strncmp(header, SESSION_HEADER, strlen(SESSION_HEADER)) == 0;
    const int64_t format = is_session ? strtol(header + strlen(SESSION_HEADER), NULL, 10) : SESSION_VERSION;
    if (format > SESSION_VERSION) {
        console->exit.bad_input = true;
        return reject(console,
                      "%s:1: error: this session's format is newer than this ghostdbg, which reads up to %d.",
                      source->name, SESSION_VERSION);
    }
    console->script =
        (Script){.path = source->name, .is_session = is_session, .depth = outer.depth + 1, .format = format};
    session_set_reopening(console->session, is_session);
    const bool succeeded = run_lines(console, source, format);
    session_set_reopening(console->session, outer.is_session);
    const bool error_names_line = console->script.error_names_line;
    console->script = outer;
    console->script.error_names_line = error_names_line;
    if (is_session && succeeded)
        report_position(console);
    return succeeded;
}

bool console_source(Console *console, const char *path) {
    if (console->script.depth == MAX_SCRIPT_DEPTH)
        return reject(console, "Scripts may be nested at most %d deep; does one source itself?",
                      MAX_SCRIPT_DEPTH);
    Diagnostics diagnostics = {0};
    Source *const source = source_open(path, SOURCE_SCRIPT, &diagnostics);
    show_diagnostics(console, &diagnostics);
    if (!source) {
        console->exit.bad_input = console->script.depth == 0;
        return reject(console, "The script was not run.");
    }
    const bool succeeded = console_run_script(console, source);
    source_free(source);
    return succeeded;
}

bool run_source(Console *console, const Command *command, const char *arguments) {
    (void)command;
    char *const path = read_path(console, arguments);
    const bool succeeded = path && console_source(console, path);
    free(path);
    return succeeded;
}

bool run_quit(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int status = 0;
    if (*arguments &&
        !(take_number(console, &arguments, "The exit status", 0, 255, &status) && at_end(console, arguments)))
        return false;
    console->exit.status = status;
    console->exit.quitting = true;
    return true;
}
