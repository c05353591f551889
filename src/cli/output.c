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
