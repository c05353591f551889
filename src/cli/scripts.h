/* Runs the scripts of `test`. */
#pragma once

#include "arena/tournament.h"
#include "cli/options.h"

/* Runs one in a session of its own, on the game that the debugger would open. A failure adds one warning, and
 * a script that cannot be read one error. Returns whether it passed. */
bool run_test_script(const Options *options, const Tournament *tournament, const char *path,
                     Diagnostics *diagnostics);
