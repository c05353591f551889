/* Editing a ghost without leaving the session. */
#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "command/commands.h"
#include "debug/reload.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

#ifdef __APPLE__
#define CHANGE_TIME st_ctimespec
#else
#define CHANGE_TIME st_ctim
#endif

bool console_check_files(Console *console) {
    const Setup *const setup = &console->session->match->setup;
    bool told = false;
    for (int i = 0; i < setup->program_count && console->front.write; i++) {
        const Source *const source = setup->programs[i]->source;
        struct stat status = {0};
        if (source->origin != FROM_FILE || setup_first_use(setup, setup->programs[i]) != i)
            continue;
        const bool exists = stat(source->name, &status) == 0;
        const FileStamp stamp = {status.CHANGE_TIME, exists ? status.st_size : -1};
        if (memcmp(&stamp, &console->stamps[i], sizeof stamp) != 0 && (!exists || S_ISREG(status.st_mode)) &&
            source_changed(source, SOURCE_GHOST)) {
            notify(console, "%s has changed on disk; 'reload' uses the new text.\n", source->name);
            told = true;
        }
        console->stamps[i] = stamp;
    }
    return told;
}

/* Tries brilliant.g, brilliant-2.g and so on, so that nothing is replaced. */
static bool copy_bundled(Console *console, Source *source) {
    const int stem = (int)strcspn(source->name, ".");
    char *name = xstrdup(source->name);
    struct stat status;
    for (int number = 2; lstat(name, &status) == 0; number++) {
        free(name);
        name = xformat("%.*s-%d%s", stem, source->name, number, source->name + stem);
    }
    Text content = {0};
    for (int line = 1; line <= source_line_count(source); line++)
        text_printf(&content, "%s\n", source_line(source, line));
    const bool copied = file_create(name, &content, &console->error);
    text_free(&content);
    if (!copied) {
        free(name);
        return false;
    }
    notify(console, "Copied the bundled %s to ./%s.\n", source->name, name);
    free(source->name);
    source->name = name;
    source->origin = FROM_FILE;
    return true;
}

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

/* The editor is a piece of shell, by custom. The file's name is passed beside it, never inside it. */
static bool run_editor(Console *console, const char *editor, const char *path, int line) {
    char shell[] = "sh";
    char option[] = "-c";
    char *arguments[] = {shell,
                         option,
                         xformat("%s \"$@\"", editor),
                         shell,
                         xformat("+%d", line),
                         xformat("%s%s", strchr("+-", *path) ? "./" : "", path),
                         NULL};
    pid_t child = 0;
    int status = 0;
    if (console->front.lend_terminal)
        console->front.lend_terminal(console->front.context, true);
    const int failure = posix_spawn(&child, "/bin/sh", NULL, NULL, arguments, environ);
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (console->front.lend_terminal)
        console->front.lend_terminal(console->front.context, false);
    free(arguments[2]);
    free(arguments[4]);
    free(arguments[5]);
    return (!failure && status == 0) ||
           reject(console, "The editor '%s' failed; set $VISUAL to one that works.", editor);
}

bool run_edit(Console *console, const Command *command, const char *arguments) {
    (void)command;
    int program = 0;
    int line = 0;
    if (!take_line(console, &arguments, &program, &line) || !at_end(console, arguments))
        return false;
    Source *const source = console->session->match->programs[program]->source;
    if (source->origin != FROM_FILE && source->origin != FROM_BUNDLE)
        return reject(console, "%s is a pipe, which cannot be edited.", source->name);
    const char *const editor = choose_editor();
    if (!editor)
        return reject(console, "There is no terminal for vi; set $VISUAL to an editor that needs none.");
    if (source->origin == FROM_BUNDLE && !copy_bundled(console, source))
        return false;
    const bool edited = run_editor(console, editor, source->name, line);
    console_check_files(console);
    return edited;
}

bool run_reload(Console *console, const Command *command, const char *arguments) {
    (void)command;
    (void)arguments;
    Match *const old = console->session->match;
    Diagnostics diagnostics = {0};
    Match *const match = match_reassemble(old, &diagnostics);
    if (!accept_diagnostics(console, &diagnostics))
        return reject(console, "Nothing was reloaded; the session is as it was.");
    const int tick = session_now(console->session).tick;
    Text notices = {0};
    drop_changes_notice(console);
    console_adopt(console, session_carry_over(console->session, match, &notices));
    match_free_unshared(old, match);
    notify(console, "%s", text_string(&notices));
    text_free(&notices);
    for (size_t i = 0; i < console->marks.count; i++)
        console->marks.items[i].is_tick = true;
    say(console, "Reloaded.\n");
    tell_of_warnings(console);
    const Departure from = departure_of(console, false, true);
    return report_arrival(console, session_jump_to_tick(console->session, tick), from);
}
