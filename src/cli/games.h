/* What the subcommands that play many games share. */
#pragma once

#include "arena/player_failure.h"
#include "arena/pool.h"
#include "arena/tournament.h"
#include "cli/cli.h"

/* Each operand is an entrant, or else all are one team. Returns null after printing the errors. */
Tournament *open_tournament(const Options *options, bool one_team);
/* Says that Lambda-Man passed a limit, and returns EXIT_BAD_INPUT. */
int refuse_abort(const PlayerFailure *failure);
/* Shows progress if standard error is a terminal. Ctrl-C ends the jobs early. */
void run_with_progress(Jobs jobs, const Options *options);
