#include "console/output.h"

#include <errno.h>
#include <string.h>

/* Errors reach the front end even when all other output is redirected to the log. */
static void deliver(Console *console, Tone tone, const char *text) {
    Redirection *const redirection = &console->redirection;
    if (redirection->pipe && is_result(tone)) {
        fputs(text, redirection->pipe);
        return;
    }
    if (redirection->log && (fputs(text, redirection->log) < 0 || fflush(redirection->log) != 0)) {
        const char *const reason = strerror(errno);
        fclose(redirection->log);
        redirection->log = NULL;
        console->exit.lost_output = true;
        console_print(console, TONE_ERROR, "Logging has stopped: %s: %s.\n", redirection->log_path, reason);
    }
    if (console->front.write && !(redirection->log && redirection->redirects && tone != TONE_ERROR))
        console->front.write(console->front.context, tone, text);
}

/* All output passes through here, so no front end is ever given a control character. */
void console_print(Console *console, Tone tone, const char *format, ...) {
    if (console->script.is_session && is_result(tone))
        return;
    Text text = {0};
    Text visible = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    text_add_visible(&visible, text_string(&text));
    deliver(console, tone, text_string(&visible));
    text_free(&visible);
    text_free(&text);
}

bool say_text(Console *console, Text *text) {
    say(console, "%s", text_string(text));
    text_free(text);
    return true;
}

void show_diagnostics(Console *console, Diagnostics *diagnostics) {
    Text text = {0};
    diagnostics_format(diagnostics, &text);
    console_print(console, diagnostics->errors ? TONE_ERROR : TONE_NOTICE, "%s", text_string(&text));
    text_free(&text);
    diagnostics_free(diagnostics);
}

void console_show_error(Console *console) {
    if (console->error.length)
        console_print(console, TONE_ERROR, "%s\n", console->error.bytes);
    text_clear(&console->error);
    console->script.error_names_line = false;
}

void link_next_row(LinkedText *out, Moment moment) {
    PUSH(out->links, (RowLink){out->text.length, moment});
}

bool say_linked(Console *console, LinkedText *text) {
    const char *const start = text_string(&text->text);
    size_t next = 0;
    for (const char *row = start; *row;) {
        const size_t end = strcspn(row, "\n");
        const size_t length = end + (row[end] == '\n');
        if (next < text->links.count && text->links.items[next].offset == (size_t)(row - start))
            console->row_moment = &text->links.items[next++].moment;
        say(console, "%.*s", (int)length, row);
        console->row_moment = NULL;
        row += length;
    }
    text_free(&text->text);
    free(text->links.items);
    return true;
}
