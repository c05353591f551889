/* A lock that lets only one thread at a time grow Lambda-Man's machine past the sizes that are known to end
 * well. A runaway program then fills one heap, and not one for each thread. `diff`, which has two machines on
 * a thread, can take half as much again. The lock is global to the process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* If the size needs the lock, waits for it, takes it and returns true. A thread may hold it more than
 * once. */
bool turnstile_enter(size_t words);
/* `proven` is a size that the holder reached and that did no harm, or 0. */
void turnstile_leave(size_t proven);
