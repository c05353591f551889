/* Runs scripts, of which a saved session is one. */
#pragma once

#include "console/command.h"

enum { MAX_SCRIPT_DEPTH = 16 };

bool console_source(Console *console, const char *path);
bool console_run_script(Console *console, const Source *source);
/* Runs one line of a script, and names the line in any error. */
bool console_script_line(Console *console, const char *name, int number, const char *line);
/* Fails if a block still waits for its `end`, or the last line ended with a backslash. */
bool console_finish_script(Console *console, const char *name);
