/* `edit` and `reload`: changing a ghost without leaving the session. */
#include "command/handlers.h"

#include <string.h>
#include <unistd.h>

#include "command/child_process.h"
#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/locations.h"
#include "console/output.h"
#include "console/reloading.h"
#include "debug/files.h"

/* With no terminal, vi would take the rest of a piped script for its keys. */
static const char *choose_editor(void) {
    static const char *const variables[] = {"VISUAL", "EDITOR"};
    for (size_t i = 0; i < COUNT(variables); i++) {
        const char *const editor = getenv(variables[i]);
        if (editor && *editor)
            return editor;
    }
    return isatty(STDIN_FILENO) ? "vi" : NULL;
}

/* By custom $EDITOR may hold arguments, so a shell runs it. The file's name is passed as an argument, and so
 * is never read as shell code. */
static bool run_editor(Console *console, const char *editor, const char *path, int line) {
    char shell[] = "/bin/sh";
    char option[] = "-c";
    char *arguments[] = {shell,
                         option,
                         xformat("%s \"$@\"", editor),
                         shell,
                         xformat("+%d", line),
                         xformat("%s%s", strchr("+-", *path) ? "./" : "", path),
                         NULL};
    int status = 0;
    const bool ran = run_child(console, (Child){arguments, NULL, true}, &status);
    free(arguments[2]);
    free(arguments[4]);
    free(arguments[5]);
    if (!ran)
        return false;
    return status == 0 || reject(console, "The editor '%s' failed; set $VISUAL to one that works.", editor);
}

bool run_edit(Console *console, const Command *command, const char *arguments) {
    (void)command;
    const char *const editor = choose_editor();
    int program = 0;
    FileLine line;
    if (!take_line(console, &arguments, &program, &line) || !at_end(console, arguments))
        return false;
    const Source *const source = program_file(session_match(console->session)->programs[program], line.file);
    if (!editor && source->provenance != FROM_PIPE)
        return reject(console, "There is no terminal for vi; set $VISUAL to an editor that needs none.");
    char *const bundled = source->provenance == FROM_BUNDLE ? xstrdup(source->name) : NULL;
    const char *const path = session_editable_file(console->session, program, line.file, &console->error);
    if (path && bundled)
        notify(console, "Copied the bundled %s to ./%s.\n", bundled, path);
    free(bundled);
    const bool edited = path && editor && run_editor(console, editor, path, line.line);
    console_notice_saves(console);
    return edited;
}

bool run_reload(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Arrival arrival;
    Diagnostics diagnostics = {0};
    if (console_reload(console, &arrival, &diagnostics))
        return console_arrive(console, arrival);
    show_diagnostics(console, &diagnostics);
    return reject(console, "Nothing was reloaded; the session is as it was.");
}
