/* `lift`: prints a program again, with names for its numbers and with its comments kept. */
#include "cli/cli.h"
#include "match/lifted_source.h"

int lift_main(const Options *options) {
    Program *const original = open_only_ghost(options);
    if (!original)
        return EXIT_BAD_INPUT;
    Text text = {0};
    format_lifted_source(&text, original);
    emit(stdout, &text);
    program_free(original);
    return EXIT_SUCCESS;
}
