/* Takes the user's edits, and says what they did or why they wait. */
#pragma once

#include "console/console.h"

/* The caller reports the arrival or, after a failure, the diagnostics. */
bool console_reload(Console *console, Arrival *arrival, Diagnostics *diagnostics);

/* Drops any edit that waits, and the report of the latest. */
void console_forget_edit(Console *console);

typedef enum { SAVES_AS_BEFORE, SAVES_NOT_TAKEN, SAVES_KEPT_CODE, SAVES_CHANGED_CODE } SavesOutcome;

/* Looks for saved files, and takes them if that loses nothing. A front end calls it often. During a command
 * or a motion, `is_stopped` must be false. It is silent unless something is new. */
SavesOutcome console_take_saves(Console *console, bool is_stopped);
/* How long an idle front end may sleep before that call, or -1 for ever. Files are polled, since notices of
 * changes do not cross network or container mounts. */
int console_milliseconds_to_next_look(const Console *console);
/* For a front end that does not take saves: says that a file has changed. */
void console_notice_saves(Console *console);
