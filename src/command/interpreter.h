/* Runs lines: one at a time, then the commands of the stops that fired, or else as part of a `commands` list.
 */
#pragma once

#include "command/console.h"

/* Runs one line. On failure `error` says why. A motion that fails, as by Ctrl-C, stays where it got to. */
bool console_execute(Console *console, const char *line);
/* Runs a line that the user typed: an empty one repeats a motion, and errors are shown. */
bool console_enter(Console *console, const char *line);
/* Abandons a list of `commands` that is being typed. */
void console_cancel(Console *console);
const char *console_prompt(const Console *console);
