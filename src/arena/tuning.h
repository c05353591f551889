/* Searches for the values of a team's constants that concede fewest points. It plays batches of settings,
 * each batch on a few new games. A Tuning borrows its tournament, whose one entrant is the source as it is,
 * and its sweep; tuning_free() releases the rest. */
#pragma once

#include "arena/arena.h"
#include "arena/curves.h"

/* How the games are shared out. The first ones of the tournament are for the search. */
typedef struct {
    size_t batches, settings, games; /* settings in a batch, and games for a setting */
    size_t confirming;               /* the games that come after those, for each of two settings */
} TuningPlan;

/* Runs the jobs, which are games, after `done` of about `total`. */
typedef void GameRunner(const void *context, Jobs jobs, size_t done, size_t total);

typedef struct {
    const Tournament *tournament;
    const Sweep *sweep; /* only the constants to tune, with their values in order */
    TuningPlan plan;
    int threads;
    GameRunner *run;
    const void *run_context;
    /* The caller fills in the fields above. */
    Curves curves;
    Attempts attempts;
    double offset;            /* a cost is the logarithm of a score plus this */
    size_t played;            /* games */
    Diagnostics first_errors; /* of a setting that did not assemble */
    PlayerFailure *abort;     /* if Lambda-Man passed a limit */
} Tuning;

TuningPlan plan_tuning(size_t games, size_t combinations);
/* Ctrl-C ends it early, and the batch that was in play is then left out. */
void tuning_search(Tuning *tuning);
void tuning_free(Tuning *tuning);

/* Returns null if the setting does not assemble. */
Entrant *setting_entrant(const Tuning *tuning, const Setting *setting, Diagnostics *diagnostics);
/* The setting that seems best of those that were played, or null. */
const Setting *best_played_setting(const Tuning *tuning);
/* How many different settings were played, or else did not assemble. */
size_t count_settings(const Tuning *tuning, bool were_played);
/* Whether there are too few different games to go round, so that every batch has the same ones. */
bool has_fixed_games(const Tuning *tuning);
/* The tournament with other entrants, and only the games that confirm a result. It borrows everything. */
Tournament confirming_games(const Tuning *tuning, Entrants entrants);
