/* Opens the debugger behind whichever front end suits: a script, the plain prompt or the screen. */
#include <locale.h>
#include <signal.h>
#include <unistd.h>

#include "cli/cli.h"
#include "command/saved/script.h"
#include "command/table.h"
#include "console/arrivals.h"
#include "console/output.h"
#include "prompt/editor.h"
#include "prompt/line_history.h"
#include "tui/tui.h"

static bool run_startup(Console *console, const Options *options) {
    bool succeeded = true;
    for (size_t i = 0; i < options->startup.count && succeeded && !console->exit.quitting; i++) {
        const StartupItem item = options->startup.items[i];
        succeeded = item.is_file ? console_source(console, item.text) : console_execute(console, item.text);
    }
    return succeeded;
}

/* Only a person at a terminal gets the start-up script, so that scripts do the same for everyone. */
static void start_interactively(Console *console, const void *context) {
    const Options *const options = context;
    char *const init = options->no_init ? NULL : user_file("XDG_CONFIG_HOME", ".config", "init");
    const bool only_script =
        options->startup.count && options->startup.items[0].is_file && !options->operands.count;
    if (!only_script)
        console_greet(console);
    if (init && access(init, F_OK) == 0)
        console_source(console, init);
    console_show_error(console);
    const bool succeeded = run_startup(console, options);
    console_show_error(console);
    /* A greeting would push an error out of sight. */
    if (only_script && succeeded && !console->exit.quitting)
        console_greet(console);
    free(init);
}

/* Each line runs as it arrives, so another program can hold a conversation through the pipe. */
static Source *read_commands(Place place, Diagnostics *diagnostics) {
    fflush(stdout);
    signal(SIGINT, SIG_DFL); /* no command is running, so Ctrl-C may end the program */
    Source *const source = source_next(stdin, place, MAX_COMMAND_LENGTH, diagnostics);
    catch_interrupts();
    return source;
}

static bool run_standard_input(Console *console) {
    Place place = {.file = "<stdin>", .line = 1, .column = 1};
    Diagnostics diagnostics = {0};
    bool succeeded = true;
    for (Source *source = NULL;
         succeeded && !console->exit.quitting && (source = read_commands(place, &diagnostics));
         source_free(source))
        for (int line = 1; succeeded && line <= source_line_count(source) && !console->exit.quitting; line++)
            succeeded = console_script_line(console, place.file, place.line++, source_line(source, line));
    const bool readable = diagnostics.errors == 0;
    console->exit.bad_input |= !readable;
    emit_diagnostics(&diagnostics);
    return succeeded && readable;
}

static int run_unattended(Console *console, const Options *options) {
    bool succeeded = run_startup(console, options);
    if (succeeded && !options->batch && !console->exit.quitting)
        succeeded = run_standard_input(console);
    if (succeeded && console_finish_script(console, options->batch ? "-ex" : "<stdin>"))
        return console->exit.status;
    console_show_error(console);
    return console->exit.bad_input ? EXIT_BAD_INPUT : EXIT_FINDINGS;
}

static void resume(Console *console, const void *context) {
    (void)context;
    report_position(console);
}

/* Each front end returns when the user quits, or asks for the other. */
static void run_interactively(Console *console, const Options *options) {
    Arrangement *const arrangement = &console->arrangement;
    setlocale(LC_CTYPE, "");
    arrangement->can_have_screen = tui_is_possible();
    arrangement->wants_screen = arrangement->can_have_screen && !options->no_tui;
    for (Startup *startup = start_interactively; !console->exit.quitting; startup = resume) {
        if (arrangement->wants_screen && tui_run(console, startup, options))
            continue;
        arrangement->can_have_screen &= !arrangement->wants_screen;
        arrangement->wants_screen = false;
        plain_prompt(console, startup, options);
    }
    line_history_close();
}

Console *open_console(const Options *options, FrontEnd front, Diagnostics *diagnostics) {
    const MatchOptions match_options = options_for_match(options);
    Match *const match = match_open_for_debugging(&match_options, diagnostics);
    if (!match && options->defines.count && !options->operands.count)
        report_note(diagnostics, (Place){.file = "-D"},
                    "it is for the ghosts on the command line; a saved session keeps its own");
    if (!match)
        return NULL;
    return console_new(session_new(match, OWNS_MATCH, (size_t)options->history * MEGABYTE), command_table,
                       front);
}

int debug_main(const Options *options) {
    Diagnostics diagnostics = {0};
    Console *const console = open_console(options, plain_front_end(), &diagnostics);
    emit_diagnostics(&diagnostics);
    if (!console)
        return EXIT_BAD_INPUT;
    int status = EXIT_SUCCESS;
    catch_interrupts();
    if (options->batch || !isatty(STDIN_FILENO)) {
        status = run_unattended(console, options);
    } else {
        run_interactively(console, options);
        status = console->exit.status;
    }
    if (console->exit.lost_output)
        status = EXIT_BAD_INPUT;
    console_free(console);
    return status;
}
