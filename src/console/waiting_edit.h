/* A save that has not been taken. All zeros means that there is none; waiting_edit_clear() returns to that.
 */
#pragma once

#include <time.h>

#include "debug/session.h"

typedef enum { WAITS_FOR_NOTHING, WAITS_FOR_STOP, WAITS_FOR_MENDING, WAITS_FOR_RELOAD } EditWait;

/* An error in the saved text, placed in the loaded text. */
typedef struct {
    char *file;
    int line;
    bool is_above; /* the faulty line is new, and comes before this one */
    char *text;    /* the message, and then the faulty line with a caret under it */
} PlacedError;

typedef struct {
    EditWait reason;
    LIST(PlacedError) errors;
    char *printed;  /* the errors as they were shown */
    uint64_t loads; /* of the Revision that it is for */
    time_t tried;
} WaitingEdit;

void waiting_edit_clear(WaitingEdit *waiting);
/* Replaces the errors. One in a file that is not loaded goes on the line that includes it. */
void waiting_edit_place(WaitingEdit *waiting, const Session *session, const Diagnostics *diagnostics);
