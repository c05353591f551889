/* The helpers that cli.h declares for all the subcommands. */
#include "analysis/check.h"
#include "cli/cli.h"

void emit(FILE *stream, Text *text) {
    Text visible = {0};
    text_add_visible(&visible, text_string(text));
    if (stream == stderr)
        fflush(stdout);
    fputs(text_string(&visible), stream);
    text_free(&visible);
    text_free(text);
}

void emit_diagnostics(Diagnostics *diagnostics) {
    Text text = {0};
    diagnostics_format(diagnostics, &text);
    emit(stderr, &text);
    diagnostics_free(diagnostics);
}

int refuse(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&text, "ghostdbg: ");
    text_vprintf(&text, format, arguments);
    text_add(&text, "\n");
    va_end(arguments);
    emit(stderr, &text);
    return EXIT_BAD_INPUT;
}

int refuse_with(Text *error) {
    const int status = refuse("%s", text_string(error));
    text_free(error);
    return status;
}

Program *open_only_ghost(const Options *options) {
    Diagnostics diagnostics = {0};
    Defines defines = defines_copy(&options->defines);
    Program *const program = ghost_assemble(
        source_open(options->operands.items[0], SOURCE_GHOST, &diagnostics), &defines, &diagnostics);
    report_unused_defines(&defines, &diagnostics);
    if (program)
        check_remarks(program, &diagnostics);
    defines_free(&defines);
    const bool valid = diagnostics.errors == 0;
    emit_diagnostics(&diagnostics);
    if (valid)
        return program;
    program_free(program);
    return NULL;
}
