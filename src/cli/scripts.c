#include "cli/scripts.h"

#include <string.h>

#include "analysis/findings.h"
#include "base/interrupt.h"
#include "command/saved/script.h"
#include "command/table.h"
#include "debug/session.h"

/* The match gets its own copies of the team's programs, because a script may rename or reload them. */
static Match *open_match(const Options *options, const Tournament *tournament, Diagnostics *diagnostics) {
    const Entrant *const team = tournament->entrants.items[0];
    char *const first_maze = maze_name(&tournament->maze_choices.items[0], options->seed);
    MatchOptions match_options = options_for_match(options);
    if (options->mazes.count)
        match_options.maze = first_maze;
    if (options->lambdamen.count)
        match_options.lambdaman = options->lambdamen.items[0];
    match_options.ghost_count = 0;
    match_options.is_lenient = true;
    Match *const opened = match_open_for_debugging(&match_options, diagnostics);
    if (opened) {
        Defines defines = defines_copy(&options->defines);
        opened->setup.program_count = (int)team->files.count;
        reopen_ghosts(opened->programs, team->programs, opened->setup.program_count, &defines, diagnostics);
        defines_free(&defines);
    }
    free(first_maze);
    return opened;
}

static void report_failure(const Console *console, const char *path, Diagnostics *diagnostics) {
    const ScriptFailure *const failure = &console->exit.failure;
    const Place place = {failure->line ? failure->file : path, failure->line, failure->line > 0};
    const char *const message = failure->message ? failure->message : text_string(&console->error);
    if (console->exit.bad_input && !failure->line)
        report_error(diagnostics, place, "%s", message);
    else if (*message)
        report(diagnostics, SEVERITY_WARNING, place, check_name(CHECK_FAILED_SCRIPT), "%s", message);
    else
        report(diagnostics, SEVERITY_WARNING, place, check_name(CHECK_FAILED_SCRIPT),
               "it quit with status %d", console->exit.status);
}

bool run_test_script(const Options *options, const Tournament *tournament, const char *path,
                     Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    const size_t warnings = diagnostics->warnings;
    const char *const extension = strrchr(path, '.');
    if (extension && (strcmp(extension, ".g") == 0 || strcmp(extension, ".ghc") == 0)) {
        report_error(diagnostics, (Place){path},
                     "this is taken for a script; join a team with commas, as in a.g,b.g");
        return false;
    }
    Source *const source = source_open_file(path, SOURCE_SCRIPT, diagnostics);
    Match *const match = source ? open_match(options, tournament, diagnostics) : NULL;
    if (match && diagnostics->errors == errors) {
        Console *const console =
            console_new(session_new(match, OWNS_MATCH, (size_t)options->history * MEGABYTE), command_table,
                        (FrontEnd){.progress_hooks = {&interrupted}});
        console->exit.asserts_fail = true;
        if (!console_run_script(console, source) || console->exit.status)
            report_failure(console, path, diagnostics);
        console_free(console);
    } else {
        match_free(match);
    }
    source_free(source);
    return diagnostics->errors == errors && diagnostics->warnings == warnings;
}
