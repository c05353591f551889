/* Prints the session's notices, such as a ghost's output or a changed file, and hints of the same kind. */
#pragma once

#include "console/console.h"

/* A session's listener, whose context is the console. */
void print_notice(void *context, const Notice *notice);
/* Says how many warnings the checks give, if any. */
void print_warning_count(Console *console);
/* After a motion that printed a long trace, says how to hide it. */
void hint_after_long_trace(Console *console);
