/* `ghostdbg dap`: an adapter on standard input and output. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/escapes.h"
#include "cli/cli.h"
#include "console/reloading.h"
#include "dap/launch.h"
#include "dap/requests.h"

/* Most clients send `launch` at once. The adapter waits this long for it, so that breakpoints can be verified
 * as they come. Other clients send nothing until they are asked for their breakpoints. */
enum { WAIT_FOR_LAUNCH_MILLISECONDS = 300 };

typedef struct {
    FILE *output;
    Inbox *inbox;
} Connection;

static bool send_bytes(void *context, const Text *bytes) {
    FILE *const output = ((Connection *)context)->output;
    return fwrite(bytes->bytes, 1, bytes->length, output) == bytes->length && fflush(output) == 0;
}

static void set_work(void *context, Interruptibility work) {
    inbox_set_work(((Connection *)context)->inbox, work);
}

static void list_startup(const Options *options, Lines *commands) {
    for (size_t i = 0; i < options->startup.count; i++) {
        Text line = {0};
        text_add(&line, options->startup.items[i].is_file ? "source " : options->startup.items[i].text);
        if (options->startup.items[i].is_file)
            text_add_quoted(&line, options->startup.items[i].text);
        PUSH(*commands, text_take(&line));
    }
}

/* Parses the words as a command line. An option is put first, or a ghost called `play` would be taken for a
 * subcommand. */
static Console *open_game(void *context, const Lines *words, Lines *commands, Diagnostics *diagnostics) {
    (void)context;
    char name[] = "ghostdbg";
    char option[] = "--no-tui";
    char **const arguments = xcalloc(words->count + 3, sizeof *arguments);
    arguments[0] = name;
    arguments[1] = option;
    memcpy(arguments + 2, words->items, words->count * sizeof *arguments);
    Options options;
    Text error = {0};
    Console *console = NULL;
    if (options_parse(&options, (int)words->count + 2, arguments, &error))
        console = open_console(&options, (FrontEnd){0}, diagnostics);
    else
        report_error(diagnostics, (Place){"args"}, "%s", error.bytes);
    if (console)
        list_startup(&options, commands);
    options_free(&options);
    text_free(&error);
    free(arguments);
    return console;
}

static void serve(Adapter *adapter, Inbox *inbox) {
    while (!adapter->is_over) {
        const bool awaits_launch =
            adapter->is_initialised && !adapter->has_asked_for_breakpoints && !adapter->has_tried_launch;
        const int idle = adapter->console ? console_milliseconds_to_next_look(adapter->console) : -1;
        const int timeout = awaits_launch ? WAIT_FOR_LAUNCH_MILLISECONDS : idle;
        json_t *const message = inbox_take(inbox, adapter->pending.wanted ? 0 : timeout);
        if (message)
            adapter_receive(adapter, message);
        else if (inbox_is_done(inbox))
            return;
        else if (awaits_launch)
            ask_for_breakpoints(adapter);
        else if (!adapter->pending.wanted)
            adapter_look_for_saves(adapter);
        if (!message || !adapter->seems_running) /* a game that was interrupted waits for all the messages */
            adapter_work(adapter);
        json_decref(message);
    }
}

/* The protocol moves to descriptors of its own, so that nothing else can read or write it, not even as
 * /dev/stdout. */
int dap_main(const Options *options) {
    (void)options;
    atomic_int interrupted = 0;
    const int input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    Connection connection = {fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w")};
    const bool is_moved = input >= 0 && connection.output;
    if (is_moved && freopen("/dev/null", "r", stdin) && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        connection.inbox = inbox_open(input, &interrupted);
    if (!connection.inbox)
        return refuse("cannot use standard input and output: %s", strerror(errno));
    signal(SIGPIPE, SIG_IGN);
    char *const folder = getcwd(NULL, 0);
    Adapter *const adapter = adapter_new((AdapterHost){.send = send_bytes,
                                                       .open = open_game,
                                                       .enter_folder = chdir,
                                                       .first_folder = folder ? folder : "/",
                                                       .set_work = set_work,
                                                       .interrupted = &interrupted,
                                                       .context = &connection});
    serve(adapter, connection.inbox);
    const bool broken = inbox_is_broken(connection.inbox);
    inbox_close(connection.inbox);
    adapter_free(adapter);
    free(folder);
    fclose(connection.output);
    return broken ? refuse("the input is not the Debug Adapter Protocol") : EXIT_SUCCESS;
}
