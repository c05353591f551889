/* Parses the command line, and runs its subcommand. */
#include <errno.h>
#include <signal.h>
#include <string.h>

#include "cli/cli.h"

static int run(const Options *options) {
    static int (*const mains[SUBCOMMAND_COUNT])(const Options *) = {
        [DEBUG] = debug_main, [PLAY] = play_main, [ASM] = asm_main,     [LIFT] = lift_main,
        [CHECK] = check_main, [TEST] = test_main, [ARENA] = arena_main, [TUNE] = tune_main,
        [HUNT] = hunt_main,   [DIFF] = diff_main, [MAZE] = maze_main,   [DAP] = dap_main,
    };
    Text text = {0};
    if (options->help)
        options_help(options->subcommand, &text);
    else if (options->version)
        text_add(&text, PACKAGE_STRING "\n");
    else
        return mains[options->subcommand](options);
    emit(stdout, &text);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    Options options;
    Text error = {0};
    int status = EXIT_SUCCESS;
    signal(SIGXFSZ, SIG_IGN); /* a file that grows too big is then a write error like any other */
    if (options_parse(&options, argc, argv, &error)) {
        status = run(&options);
    } else {
        text_printf(&error, "\nTry 'ghostdbg %s%s--help'.", subcommands[options.subcommand].name,
                    options.subcommand == DEBUG ? "" : " ");
        status = refuse_with(&error);
    }
    options_free(&options);
    if (fflush(stdout) != 0 || ferror(stdout))
        return refuse("cannot write the output: %s", strerror(errno));
    return status;
}
