#include "prompt/tty.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/alloc.h"

static int output;
static struct termios usual_modes;
static bool can_suspend;
static const char *_Atomic held_reset_sequence; /* null unless the terminal is held */

/* The parent process may have chosen to ignore a signal, as nohup does. */
static bool is_ignored(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void handle(int signal_number, void (*handler)(int), int flags) {
    sigaction(signal_number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

static void on_fatal_signal(int signal_number) {
    tty_restore();
    raise(signal_number);
}

void tty_open(void) {
    static const int fatal[] = {SIGHUP,  SIGTERM, SIGQUIT, SIGSEGV, SIGBUS,  SIGFPE, SIGILL,
                                SIGABRT, SIGPIPE, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};
    output = isatty(STDOUT_FILENO) ? STDOUT_FILENO : STDIN_FILENO;
    /* A background job stops here until `fg`. Otherwise it would save the modes of the shell's own editor. */
    tcdrain(STDIN_FILENO);
    tcgetattr(STDIN_FILENO, &usual_modes);
    atexit(tty_restore);
    can_suspend = !is_ignored(SIGTSTP);
    for (size_t i = 0; i < COUNT(fatal); i++)
        if (!is_ignored(fatal[i]))
            handle(fatal[i], on_fatal_signal, (int)SA_RESETHAND);
}

void tty_hold(const char *reset_sequence, void (*on_suspend)(int signal_number)) {
    tcdrain(STDIN_FILENO); /* after `bg`, this stops the job until `fg` */
    held_reset_sequence = reset_sequence;
    tty_block_signal(SIGWINCH, true);
    if (can_suspend)
        handle(SIGTSTP, on_suspend, SA_RESTART);
}

void tty_release(void) {
    held_reset_sequence = NULL;
    tty_block_signal(SIGWINCH, false);
    if (can_suspend)
        handle(SIGTSTP, SIG_DFL, 0);
}

/* If a parent stopped or died first, the shell has the terminal, and tcsetattr() would raise SIGTTOU. */
void tty_restore(void) {
    const char *const reset_sequence = held_reset_sequence;
    if (!reset_sequence)
        return;
    tty_block_signal(SIGTTOU, true);
    tty_write(reset_sequence);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_modes);
}

void tty_write(const char *bytes) {
    for (ssize_t written = 0; *bytes && (written = write(output, bytes, strlen(bytes))) > 0;)
        bytes += written;
}

void tty_block_signal(int signal_number, bool blocked) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    sigprocmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}
