/* Opens the debugger behind whichever front end suits: a script, the plain prompt or the screen. */
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "prompt/editor.h"
#include "tui/tui.h"

static bool run_startup(Console *console, const Options *options) {
    bool succeeded = true;
    for (size_t i = 0; i < options->startup.count && succeeded && !console->quitting; i++) {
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
    run_startup(console, options);
    console_show_error(console);
    if (only_script && !console->quitting)
        console_greet(console);
    free(init);
}

/* Each line runs as it arrives, so another program can hold a conversation through the pipe. */
static bool read_command(Text *line) {
    text_clear(line);
    fflush(stdout);
    signal(SIGINT, SIG_DFL); /* no command is running, so Ctrl-C has nothing to spare */
    for (int byte = 0; byte != '\n' && line->length <= MAX_COMMAND_LENGTH && (byte = getchar()) != EOF;)
        text_append(line, &(char){(char)byte}, 1);
    catch_interrupts();
    return line->length;
}

static bool run_standard_input(Console *console) {
    static const char name[] = "<stdin>";
    Text chunk = {0};
    bool succeeded = true;
    for (int number = 1; succeeded && !console->quitting && read_command(&chunk);) {
        Diagnostics diagnostics = {0};
        Source *const source = source_from_bytes(name, chunk.bytes, chunk.length, &diagnostics);
        emit_diagnostics(&diagnostics);
        succeeded = source;
        console->bad_input = !source;
        for (int line = 1; succeeded && line <= source_line_count(source) && !console->quitting; line++)
            succeeded = console_script_line(console, name, number++, source_line(source, line));
        source_free(source);
    }
    text_free(&chunk);
    if (succeeded && ferror(stdin))
        return fail_with(&console->error, "%s: error: cannot read it: %s", name, strerror(errno));
    return succeeded;
}

static int run_unattended(Console *console, const Options *options) {
    if (run_startup(console, options) &&
        (options->batch || console->quitting || run_standard_input(console)) &&
        console_finish_script(console, options->batch ? "-ex" : "<stdin>"))
        return console->exit_status;
    console_show_error(console);
    return console->bad_input ? EXIT_BAD_INPUT : EXIT_FINDINGS;
}

int debug_main(const Options *options) {
    const Recipe recipe = options_recipe(options);
    Diagnostics diagnostics = {0};
    Match *const match = match_open_for_debugging(&recipe, &diagnostics);
    emit_diagnostics(&diagnostics);
    if (!match)
        return EXIT_BAD_INPUT;
    Console *const console = console_new(match, true, (size_t)options->history * MEGABYTE, plain_front_end());
    int status = EXIT_SUCCESS;
    catch_interrupts();
    if (options->batch || !isatty(STDIN_FILENO)) {
        status = run_unattended(console, options);
    } else {
        setlocale(LC_CTYPE, "");
        if (options->no_tui || !tui_run(console, start_interactively, options))
            plain_prompt(console, start_interactively, options);
        status = console->exit_status;
    }
    console_free(console);
    return status;
}
