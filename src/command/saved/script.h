/* Scripts, of which a saved session is one, and leaving them or the debugger. */
#pragma once

#include "console/command.h"

enum { MAX_SCRIPT_DEPTH = 16 };

bool console_source(Console *console, const char *path);
bool console_run_script(Console *console, const Source *source);
/* RunScope one line of a script, and names the line in any error. */
bool console_script_line(Console *console, const char *name, int number, const char *line);
/* Fails if `commands` still waits for its `end`. */
bool console_finish_script(Console *console, const char *name);
