/* The results of a tournament, and how they rank its entrants. standings_free() releases them. */
#pragma once

#include "arena/measure.h"

#define NOBODY SIZE_MAX

typedef struct {
    size_t entrants, games;
    char **names;        /* null for an entrant of whom nothing is known */
    char **groups;       /* the name of each game's group, or null; see standings_group() */
    GameResult *results; /* by game, then entrant */
} Standings;

typedef enum { UNGROUPED, GROUP_BY_MAZE, GROUP_BY_LAMBDAMAN } Grouping;

/* The caller frees the items. */
typedef LIST(size_t) GameNumbers;

/* What ranks entrants, in order. Each is a cost, so less is better. */
typedef enum { BY_POINTS, BY_LIVES, BY_FIRST_CATCH, CRITERION_COUNT } Criterion;

typedef struct {
    double mean, margin; /* of the 95% confidence interval; infinite for a single game */
} Estimate;

/* One entrant's results over some games. */
typedef struct {
    size_t entrant;
    const char *name;
    Estimate costs[CRITERION_COUNT];
    double totals[MEASURE_COUNT], points[POINT_SOURCES];
    double games_with_catch;
    bool lacks_points;
} StandingsRow;

Standings standings_new(size_t entrants, size_t games);
void standings_free(Standings *standings);
/* Puts a game in the group of its maze or its player. Random mazes of one size are one group. */
void standings_group(Standings *standings, size_t game, Grouping grouping, const char *maze,
                     const char *lambdaman);

/* A game counts only if every entrant has finished it against a Lambda-Man who started, and only once however
 * often it is repeated. Adds notes on the games that are left out, and on Lambda-Man's failures. */
GameNumbers counted_games(const Standings *standings, Text *notes);
/* Estimates the mean of one entrant's cost less another's, game by game. `other` may be NOBODY. */
Estimate estimate_gap(const Standings *standings, const GameNumbers *games, size_t entrant, size_t other,
                      Criterion criterion);
/* A row for each entrant, the best first. The caller frees the rows, which borrow the names. */
StandingsRow *ranked_rows(const Standings *standings, const GameNumbers *games, char *const *names);
/* The first criterion on which two rows differ, or CRITERION_COUNT if they tie on all. */
Criterion deciding_criterion(const StandingsRow *a, const StandingsRow *b);
/* Sorts the games by how many more points the entrant conceded than `other`, most first. `other` may be
 * NOBODY. */
void sort_worst_first(const Standings *standings, GameNumbers *games, size_t entrant, size_t other);
/* The first game in which Lambda-Man passed a limit, or null. */
const PlayerFailure *standings_first_abort(const Standings *standings);

static inline GameResult *result_of(const Standings *standings, size_t entrant, size_t game) {
    return &standings->results[game * standings->entrants + entrant];
}
