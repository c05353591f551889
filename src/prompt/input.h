/* Waiting for the user. */
#pragma once

#include <stdbool.h>

/* Waits for input, a signal, or a time in milliseconds unless that is negative. Returns whether input came.
 * The wait lets in every signal, even those that are otherwise blocked. */
bool wait_for_input(int milliseconds);
