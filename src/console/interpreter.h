/* Runs lines of commands. A line that opens a block is kept until its `end` has come. After each command, the
 * commands of the stops that fired run too. */
#pragma once

#include "console/console.h"

enum { MAX_NESTING = 256 }; /* of blocks, as they are written */

/* Runs one line. On failure `error` says why. A motion that fails, as by Ctrl-C, is not undone. */
bool console_execute(Console *console, const char *line);
/* Runs a line that the user typed: an empty one repeats a motion, and errors are shown. */
bool console_enter(Console *console, const char *line);
/* For a motion that the front end has made itself: prints its arrival, and runs the commands of its stops. */
bool console_finish_motion(Console *console, Arrival arrival);
/* Abandons a block that is being typed. */
void console_cancel(Console *console);
const char *console_prompt(const Console *console);

/* For the commands that run others. The first takes a line that opens no block. */
bool console_run_line(Console *console, const char *line);
bool console_run_block(Console *console, const Block *block);

static inline bool console_is_collecting(const Console *console) {
    return console->input.collected.count || console->input.unfinished.length;
}

/* Hooks do not run inside another hook, nor while a saved session opens: it must come back unchanged. */
static inline bool console_runs_hooks(const Console *console) {
    return console->has_hooks && !console->context.in_hook && !console->script.is_session;
}
