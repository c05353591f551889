#include "command/console.h"

#include <string.h>

#include "command/arrivals.h"
#include "command/definitions.h"
#include "command/notices.h"
#include "command/output.h"
#include "command/settings.h"
#include "command/table.h"
#include "debug/changes.h"
#include "debug/names.h"

void console_attach(Console *console, FrontEnd front) {
    console->front = front;
    session_listen(console->session, (Listener){front.write ? word_notice : NULL, console}, front.attention);
}

/* There is room for every row that the user may add, so that none ever moves. */
static Command *copy_table(void) {
    size_t count = 0;
    while (commands[count].name)
        count++;
    return memcpy(xcalloc(count + MAX_DEFINITIONS + 2, sizeof *commands), commands, count * sizeof *commands);
}

Console *console_new(Session *session, FrontEnd front) {
    Console *const console = xcalloc(1, sizeof *console);
    *console = (Console){.session = session,
                         .commands = copy_table(),
                         .settings = usual_settings(),
                         .redirection = {.log_path = xstrdup(DEFAULT_LOG)},
                         .examination = {.size = 1, .format = 'd'},
                         .arrangement = USUAL_ARRANGEMENT};
    session_log_player(session);
    session_lift_names(session);
    session_go_to_start(session);
    console_attach(console, front);
    return console;
}

void console_free(Console *console) {
    session_free(console->session);
    for (size_t i = 0; i < console->definitions.count; i++)
        definition_free(&console->definitions.items[i]);
    if (console->redirection.log)
        fclose(console->redirection.log);
    free(console->redirection.log_path);
    free(console->redirection.written_log);
    free(console->definitions.items);
    free(console->commands);
    free(console->settings.prompt);
    free(console->last_search);
    free(console->input.repeat);
    free(console->exit.failure.file);
    free(console->exit.failure.message);
    lines_clear(&console->input.collected);
    text_free(&console->input.unfinished);
    pending_clear(&console->input.pending);
    text_free(&console->error);
    text_free(&console->status);
    free(console);
}

void console_greet(Console *console) {
    say(console, PACKAGE_STRING ". Try 'step', 'break LABEL', 'continue', 'why' or 'help'.\n");
    tell_of_warnings(console);
    if (session_can_steer(console->session))
        notify(console, "Type 'animate', and steer Lambda-Man with the arrow keys.\n");
    report_position(console);
}
