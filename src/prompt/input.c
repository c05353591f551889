#include "prompt/input.h"

#include <signal.h>
#include <sys/select.h>
#include <unistd.h>

#include "base/interrupt.h"

/* SIGINT is blocked until pselect() starts, or one that came just before the call would not end the wait. */
bool wait_for_input(int milliseconds) {
    const struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    fd_set input;
    sigset_t blocked;
    sigset_t usual;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigprocmask(SIG_BLOCK, &blocked, &usual);
    sigemptyset(&blocked);
    const bool ready = !interrupted && pselect(STDIN_FILENO + 1, &input, NULL, NULL,
                                               milliseconds < 0 ? NULL : &limit, &blocked) > 0;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return ready;
}
