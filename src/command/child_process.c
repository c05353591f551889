#include "command/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "console/output.h"

enum { CHUNK = 1 << 16, POLL_MILLISECONDS = 50 };

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static void lend_terminal(const Console *console, bool lent) {
    if (console->front.lend_terminal)
        console->front.lend_terminal(console->front.context, lent);
}

/* Without a terminal, standard input is a script or a protocol, which the child must not read. */
static int spawn(const Console *console, Child child, int output, pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    if (child.input)
        posix_spawn_file_actions_adddup2(&actions, fileno(child.input), STDIN_FILENO);
    else if (!console->front.lend_terminal || !isatty(STDIN_FILENO))
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (output >= 0 && !console->front.has_standard_output)
        posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int failure =
        posix_spawnp(process, child.arguments[0], &actions, &attributes, child.arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Passes the child's output to the console in whole lines, so that no character is cut in two. The screen is
 * suspended meanwhile, so the terminal gets a copy at once. Returns false at the end of the output. */
static bool relay(Console *console, int from, Text *partial_line) {
    char bytes[CHUNK];
    const ssize_t count = read(from, bytes, sizeof bytes);
    if (count <= 0)
        return false;
    if (console->front.has_screen && !console->redirection.pipe && fwrite(bytes, 1, (size_t)count, stdout))
        fflush(stdout);
    for (ssize_t i = 0; i < count; i++) {
        text_append(partial_line, bytes[i] ? &bytes[i] : "?", 1);
        if (bytes[i] == '\n' || partial_line->length == CHUNK) {
            say(console, "%s", partial_line->bytes);
            text_clear(partial_line);
        }
    }
    return true;
}

/* This waits for the child to exit, not for the pipe to close, which a process in the background may keep
 * open. Without a terminal the child does not get the user's Ctrl-C, so this signals it. */
static void relay_until_exit(Console *console, int from, pid_t process, int *status) {
    enum { LAST_CHUNKS = 16, GRACE_SECONDS = 2 };
    time_t first_signalled = 0;
    Text partial_line = {0};
    struct pollfd readable = {from, POLLIN, 0};
    for (pid_t ended = 0; ended == 0 || (ended < 0 && errno == EINTR);) {
        if (poll(&readable, 1, POLL_MILLISECONDS) > 0 && !relay(console, from, &partial_line))
            readable.fd = -1;
        if (!console->front.lend_terminal && is_interrupted(&console->front.progress_hooks)) {
            if (!first_signalled)
                first_signalled = time(NULL);
            kill(process, time(NULL) - first_signalled < GRACE_SECONDS ? SIGTERM : SIGKILL);
        }
        ended = waitpid(process, status, readable.fd < 0 && console->front.lend_terminal ? 0 : WNOHANG);
    }
    for (int i = 0; i < LAST_CHUNKS && poll(&readable, 1, 0) > 0 && relay(console, from, &partial_line); i++)
        continue;
    say_text(console, &partial_line);
}

/* Whether the child can write straight to our standard output, rather than through a pipe. */
static bool can_share_output(const Console *console, Child child) {
    if (child.is_interactive)
        return console->front.lend_terminal != NULL;
    return console->front.has_standard_output && !console->redirection.pipe;
}

bool run_child(Console *console, Child child, int *status) {
    const bool shares_output = can_share_output(console, child);
    int ends[2] = {-1, -1};
    pid_t process = 0;
    if (!shares_output &&
        (pipe(ends) != 0 || fcntl(ends[0], F_SETFD, FD_CLOEXEC) || fcntl(ends[1], F_SETFD, FD_CLOEXEC)))
        return reject(console, "Cannot make a pipe: %s.", strerror(errno));
    lend_terminal(console, true);
    const int failure = spawn(console, child, ends[1], &process);
    if (!shares_output) {
        close(ends[1]);
        if (!failure)
            relay_until_exit(console, ends[0], process, status);
        close(ends[0]);
    }
    while (shares_output && !failure && waitpid(process, status, 0) < 0 && errno == EINTR)
        continue;
    const bool was_interrupted = !child.is_interactive && is_interrupted(&console->front.progress_hooks);
    lend_terminal(console, false);
    if (failure)
        return reject(console, "Cannot start %s: %s.", child.arguments[0], strerror(failure));
    return !was_interrupted || reject(console, "Interrupted.");
}
