/* Runs the scripts of `test`. */
#pragma once

#include "arena/entrants.h"
#include "cli/options.h"

/* In a session of its own, on the game that the debugger would open. A failure adds one warning, and a script
 * that cannot be read one error. */
void run_test_script(const Options *options, const Entrant *team, const char *path, Diagnostics *diagnostics);
