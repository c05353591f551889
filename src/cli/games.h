/* What the subcommands that play many games share. */
#pragma once

#include "arena/player_failure.h"
#include "arena/pool.h"
#include "arena/tournament.h"
#include "cli/cli.h"

/* Adds each -D. Returns false after printing the error. */
bool parse_sweep(Sweep *sweep, const Options *options);
/* Each operand is an entrant, or else all are one team. Returns null after printing the errors. */
Tournament *open_tournament(const Options *options, bool one_team);
/* Says that Lambda-Man passed a limit, and returns EXIT_BAD_INPUT. */
int refuse_abort(const PlayerFailure *failure);
/* Shows progress if standard error is a terminal. Ctrl-C ends the jobs early. */
void run_with_progress(Jobs jobs, const Options *options);
/* The same, for jobs that are some of `total` games. */
void run_part_with_progress(Jobs jobs, const Options *options, size_t done_before, size_t total);
