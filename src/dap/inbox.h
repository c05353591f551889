/* Reads and queues the client's messages on a thread of its own, so that a request can interrupt a game that
 * is playing. The game plays on once the request is answered. Work is not interrupted in its first quarter of
 * a second, so requests that are sent together are answered as if each had waited for the one before.
 * inbox_close() ends the thread, and frees the Inbox. */
#pragma once

#include <stdatomic.h>

#include "base/json.h"

typedef struct Inbox Inbox;

/* What the main thread is doing, and so which messages interrupt it. */
typedef enum {
    WORK_NONE,
    WORK_LOADING,   /* a request to pause or to end interrupts it, or the end of the input */
    WORK_STOPPABLE, /* so does a restart */
    WORK_RESUMABLE, /* any message does */
} Interruptibility;

/* Returns null if the thread cannot be started. */
Inbox *inbox_open(int descriptor, atomic_int *interrupted);
void inbox_close(Inbox *inbox);
/* Also clears the interruption. */
void inbox_set_work(Inbox *inbox, Interruptibility work);
/* Returns the next message, which the caller releases, or null after `milliseconds`. A negative time waits
 * for ever. A message that could not be read comes as a JSON string that says why. */
json_t *inbox_take(Inbox *inbox, int milliseconds);
/* Whether no more messages will come, and whether that is because of a bad header. */
bool inbox_is_done(Inbox *inbox);
bool inbox_is_broken(Inbox *inbox);
