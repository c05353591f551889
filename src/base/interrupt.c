#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

atomic_int interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

/* SA_RESTART keeps Ctrl-C from breaking off a write and losing output. It still ends a wait in poll(). */
void catch_interrupts(void) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
}
