/* Reads messages on a thread of its own, so that they can interrupt a game that is playing. Interruptibility
 * gets a moment to finish first, so requests that are sent together are answered as if each had waited for
 * the last. inbox_close() ends the thread, and frees the Inbox. */
#pragma once

#include <stdatomic.h>

#include "base/json.h"

typedef struct Inbox Inbox;

typedef enum {
    WORK_NONE,
    WORK_STOPPABLE, /* only a request to stop interrupts it, or the end of the input */
    WORK_RESUMABLE, /* any message does */
} Interruptibility;

/* Returns null if there can be no thread. */
Inbox *inbox_open(int descriptor, atomic_int *interrupted);
void inbox_close(Inbox *inbox);
/* Also clears the interruption. */
void inbox_set_work(Inbox *inbox, Interruptibility work);
/* Waits for at most `milliseconds`, or for ever if that is negative, and then gives null. What could not be
 * read comes as a string that says why. The caller releases it. */
json_t *inbox_take(Inbox *inbox, int milliseconds);
/* Whether nothing more will come, and whether that is because the input was no protocol. */
bool inbox_is_done(Inbox *inbox);
bool inbox_is_broken(Inbox *inbox);
