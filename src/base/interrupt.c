#include "base/interrupt.h"

#include <signal.h>
#include <stddef.h>

atomic_int interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

/* A write that Ctrl-C broke off would lose output, so calls restart. A wait in poll() still ends. */
void catch_interrupts(void) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, NULL);
}
