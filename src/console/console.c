#include "console/console.h"

#include <string.h>

#include "console/arrivals.h"
#include "console/command.h"
#include "console/notices.h"
#include "console/output.h"
#include "debug/changes.h"
#include "debug/names.h"

void console_attach(Console *console, FrontEnd front) {
    console->front = front;
    session_listen(console->session, (Listener){front.write ? print_notice : NULL, console},
                   front.progress_hooks);
}

/* The copy has room for every row that the user may add, their heading and the terminator, so that pointers
 * to rows stay valid. */
static Command *copy_table(const Command *commands) {
    size_t count = 0;
    while (commands[count].name)
        count++;
    return memcpy(xcalloc(count + MAX_DEFINITIONS + 2, sizeof *commands), commands, count * sizeof *commands);
}

static Settings default_settings(void) {
    return (Settings){.pagination = true,
                      .confirm = true,
                      .list_size = 10,
                      .max_calls = MAX_CALL_DEPTH,
                      .prompt = xstrdup("(ghostdbg) ")};
}

Console *console_new(Session *session, const Command *commands, FrontEnd front) {
    Console *const console = xcalloc(1, sizeof *console);
    *console = (Console){.session = session,
                         .commands = copy_table(commands),
                         .settings = default_settings(),
                         .redirection = {.log_path = xstrdup(DEFAULT_LOG)},
                         .examination = {.size = 1, .format = 'd'}};
    choose_layout(&console->arrangement, 0);
    session_log_player(session);
    session_lift_names(session);
    session_go_to_start(session);
    console_attach(console, front);
    return console;
}

void definition_free(Definition *definition) {
    free(definition->name);
    free(definition->help);
    free(definition->alias);
    lines_clear(&definition->body);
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
    command_queue_clear(&console->input.queue);
    text_free(&console->error);
    text_free(&console->status);
    waiting_edit_clear(&console->waiting);
    text_free(&console->edit_report);
    free(console);
}

void console_greet(Console *console) {
    say(console, PACKAGE_STRING ". Try 'step', 'break LABEL', 'continue', 'why' or 'help'.\n");
    print_warning_count(console);
    if (session_can_steer(console->session))
        notify(console, "Type 'animate', and steer Lambda-Man with the arrow keys.\n");
    report_position(console);
}
