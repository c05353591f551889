/* Ctrl-C, as a flag that long jobs poll. */
#pragma once

#include <stdatomic.h>

/* Whoever deals with it clears it. */
extern atomic_int interrupted;

void catch_interrupts(void);
