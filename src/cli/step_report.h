/* The part of `test`'s report that says how near a program comes to its two limits. */
#pragma once

#include "arena/tournament.h"
#include "cli/options.h"
#include "testing/tally.h"

/* `program` is an index in the team. It searches for a longer run, where that is worth while. */
void format_step_report(Text *out, const Options *options, const Tournament *tournament, int program,
                        const Tally *tally);
