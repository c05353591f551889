/* Ctrl-C, as a flag that long jobs poll. */
#pragma once

#include <stdatomic.h>

/* Set by Ctrl-C. The code that handles the interrupt clears it. */
extern atomic_int interrupted;

void catch_interrupts(void);
