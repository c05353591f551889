/* Lets one thread at a time take Lambda-Man's machine past the sizes that have been seen to end well, so that
 * a runaway program fills one heap and not one for each thread. Its state is the whole process's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns whether the size needed the turnstile, after waiting for it. A thread may hold it more than once.
 */
bool turnstile_enter(size_t words);
/* `proven` is a size that the holder reached and that did no harm, or 0. */
void turnstile_leave(size_t proven);
