/* `game` and `verify`, with which a saved session opens its files. */
#include "command/handlers.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/escapes.h"
#include "base/file.h"
#include "console/arguments.h"
#include "console/arrivals.h"
#include "console/output.h"
#include "console/reloading.h"
#include "debug/files.h"

/* The length of the extra ./ at the start of a path, as in ././a.g. A saved session adds them to keep apart
 * two programs that are loaded from one file. */
static size_t extra_dots_length(const char *name) {
    size_t length = 0;
    while (strncmp(name + length, "././", 4) == 0 || strncmp(name + length, "./../", 5) == 0)
        length += 2;
    return length;
}

/* In a script, a path that begins with a dot leads from the script's own folder. */
static char *take_path(Console *console, const char **cursor) {
    char *const name = read_quoted(cursor, &console->error);
    char *const script =
        name && *name == '.' && console->script.depth ? realpath(console->script.path, NULL) : NULL;
    if (!script)
        return name;
    char *const joined = path_beside(name, script);
    char *const path = access(joined, F_OK) == 0 ? path_relative(joined, ".") : xstrdup(joined);
    /* Without its ./ the name could be taken for a built-in player or a random maze. */
    const bool needs_dot = strncmp(path, "./", 2) != 0 || !strchr(path + 2, '.') || strchr(path, ':');
    char *const shown = xformat("%.*s%s", (int)extra_dots_length(name), name, needs_dot ? path : path + 2);
    free(path);
    free(joined);
    free(script);
    free(name);
    return shown;
}

static bool take_setting(Console *console, const char **cursor, int64_t lowest, int64_t highest,
                         int64_t *setting) {
    if (!take_value(console, cursor, setting))
        return false;
    return (*setting >= lowest && *setting <= highest) ||
           reject(console, "%" PRId64 " is out of range.", *setting);
}

static bool take_define(Console *console, const char **cursor, Defines *defines) {
    char *const text = read_quoted(cursor, &console->error);
    if (!text)
        return false;
    Text problem = {0};
    const bool valid =
        defines_parse(defines, text, &problem) || reject(console, "define \"%s\": %s.", text, problem.bytes);
    text_free(&problem);
    free(text);
    return valid;
}

static bool take_pair(Console *console, const char **cursor, MatchOptions *options, const char **ghosts,
                      Lines *names) {
    if (take_word(cursor, "seed"))
        return take_setting(console, cursor, 0, INT64_MAX, &options->seed);
    if (take_word(cursor, "slowdown"))
        return take_setting(console, cursor, 1, MAX_SLOWDOWN, &options->slowdown);
    if (take_word(cursor, "until"))
        return take_setting(console, cursor, 0, NEVER, &options->until);
    if (take_word(cursor, "define"))
        return take_define(console, cursor, &options->defines);
    const char **field = NULL;
    if (take_word(cursor, "maze"))
        field = &options->maze;
    else if (take_word(cursor, "lambdaman"))
        field = &options->lambdaman;
    else if (options->ghost_count < MAX_GHOSTS && take_word(cursor, "ghost"))
        field = &ghosts[options->ghost_count++];
    else
        return at_end(console, *cursor);
    char *const name = take_path(console, cursor);
    PUSH(*names, name);
    *field = name;
    return name;
}

/* The releases that saved formats 1 and 2 assembled some programs differently. */
static void warn_of_reassembly(Console *console) {
    const Setup *const setup = &session_match(console->session)->setup;
    for (int i = 0; i < setup->program_count; i++) {
        const Program *const program = setup->programs[i];
        if (setup_first_use(setup, program) != i)
            continue;
        if (program->has_moved_cells)
            notify(console,
                   "The cells of %s have moved since this session was saved, to keep them clear of a "
                   "pointer, so the game may differ.\n",
                   program->source->name);
        if (program->parameter_hides_name)
            notify(console,
                   "A file that %s includes now sees a macro's parameter, where it saw another name when "
                   "this session was saved, so the game may differ.\n",
                   program->source->name);
        console->script.skips_errors |= program->has_moved_cells || program->parameter_hides_name;
    }
}

static bool open_game(Console *console, const MatchOptions *options) {
    Diagnostics diagnostics = {0};
    const bool opened = session_open(console->session, options, &diagnostics);
    show_diagnostics(console, &diagnostics);
    if (!opened) {
        console->exit.bad_input = true;
        return reject(console, "The game was not opened.");
    }
    if (console->script.is_session && console->script.format <= 2)
        warn_of_reassembly(console);
    console_forget_edit(console);
    text_clear(&console->status);
    report_position(console);
    return true;
}

bool run_game(Console *console, const Command *command, const char *arguments) {
    const char *ghosts[MAX_GHOSTS];
    MatchOptions options = DEFAULT_MATCH_OPTIONS;
    Lines names = {0};
    bool valid = true;
    options.ghosts = ghosts;
    options.is_lenient = console->script.is_session;
    while (valid && *arguments)
        valid = take_pair(console, &arguments, &options, ghosts, &names);
    if (valid)
        valid = options.ghost_count ? open_game(console, &options) : reject_usage(console, command);
    lines_clear(&names);
    defines_free(&options.defines);
    return valid;
}

bool run_verify(Console *console, const Command *command, const char *arguments) {
    char *const name = take_path(console, &arguments);
    if (!name)
        return false;
    char *end = NULL;
    const uint64_t saved = strtoull(arguments, &end, 16);
    const bool valid = (*arguments && !*end) || reject_usage(console, command);
    if (valid && session_file_differs(console->session, name, saved)) {
        notify(console, "%s has changed since this session was saved, so the game may differ.\n", name);
        console->script.skips_errors = console->script.is_session;
    }
    free(name);
    return valid;
}
