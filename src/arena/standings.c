#include "arena/standings.h"

#include <math.h>
#include <string.h>

#include "arena/repeats.h"
#include "game/generate.h"

Standings standings_new(size_t entrants, size_t games) {
    return (Standings){entrants, games, xcalloc(entrants, sizeof(char *)), xcalloc(games, sizeof(char *)),
                       xcalloc(entrants * games, sizeof(GameResult))};
}

void standings_free(Standings *standings) {
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        free(standings->names[entrant]);
    for (size_t i = 0; i < standings->entrants * standings->games; i++)
        player_failure_free(standings->results[i].player_failure);
    for (size_t game = 0; game < standings->games; game++)
        free(standings->groups[game]);
    free(standings->groups);
    free(standings->names);
    free(standings->results);
}

void standings_group(Standings *standings, size_t game, Grouping grouping, const char *maze,
                     const char *lambdaman) {
    if (grouping == UNGROUPED || standings->groups[game])
        return;
    const char *const size = is_random_maze(maze) ? strchr(maze, ':') + 1 : NULL;
    const size_t length = size ? (size_t)(size - maze) + strcspn(size, ":") : strlen(maze);
    standings->groups[game] = grouping == GROUP_BY_MAZE ? xstrndup(maze, length) : xstrdup(lambdaman);
}

const PlayerFailure *standings_first_abort(const Standings *standings) {
    for (size_t i = 0; i < standings->entrants * standings->games; i++)
        if (standings->results[i].player_failure && standings->results[i].player_failure->aborted)
            return standings->results[i].player_failure;
    return NULL;
}

static bool is_complete(const Standings *standings, size_t game) {
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        if (result_of(standings, entrant, game)->outcome == PLAYING)
            return false;
    return true;
}

/* Lambda-Man's program can read the ghosts' code, and so may fail against one entrant alone. The game is then
 * no fair comparison, so the failure counts for every entrant. */
static const PlayerFailure *worst_player_failure(const Standings *standings, size_t game) {
    const PlayerFailure *worst = NULL;
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        worst = player_failure_worse(worst, result_of(standings, entrant, game)->player_failure);
    return worst;
}

GameNumbers counted_games(const Standings *standings, Text *notes) {
    GameNumbers games = {0};
    PlayerFailures failures = {0};
    Repeats repeats = repeats_new(standings->games);
    size_t repeated = 0;
    for (size_t game = 0; game < standings->games; game++) {
        if (!is_complete(standings, game))
            continue;
        if (is_repeat(&repeats, result_of(standings, 0, game)->identity)) {
            repeated++;
            continue;
        }
        const PlayerFailure *const failure = worst_player_failure(standings, game);
        if (failure)
            PUSH(failures, failure);
        if (!failure || !failure->failed_to_start)
            PUSH(games, game);
    }
    if (repeated)
        text_printf(notes, "Left out: %zu game%s that only repeated another.\n", repeated, plural(repeated));
    player_failures_format(notes, &failures, "", "left out of the ranking");
    free(failures.items);
    free(repeats.slots);
    return games;
}

/* The 97.5% point of Student's t. Past the table, two terms of its series are within 0.5%. */
static double student_t(size_t degrees) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
    const double n = (double)degrees;
    return degrees <= COUNT(table) ? table[degrees - 1] : 1.96 + 2.372 / n + 2.823 / (n * n);
}

static double cost_of(const GameResult *result, Criterion criterion) {
    const int64_t *const values = result->values;
    if (criterion == BY_FIRST_CATCH)
        return (double)(values[MEASURE_FIRST_CATCH] ? values[MEASURE_FIRST_CATCH] : NEVER);
    return criterion == BY_POINTS ? (double)values[MEASURE_SCORE] : -(double)values[MEASURE_LIVES_TAKEN];
}

static double gap_in(const Standings *standings, size_t game, size_t entrant, size_t other,
                     Criterion criterion) {
    return cost_of(result_of(standings, entrant, game), criterion) -
           (other == NOBODY ? 0 : cost_of(result_of(standings, other, game), criterion));
}

Estimate estimate_gap(const Standings *standings, const GameNumbers *games, size_t entrant, size_t other,
                      Criterion criterion) {
    const double count = (double)games->count;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < games->count; i++)
        sum += gap_in(standings, games->items[i], entrant, other, criterion);
    for (size_t i = 0; i < games->count; i++)
        squares += pow(gap_in(standings, games->items[i], entrant, other, criterion) - sum / count, 2);
    if (games->count <= 1)
        return (Estimate){sum / count, HUGE_VAL};
    return (Estimate){sum / count, student_t(games->count - 1) * sqrt(squares / (count - 1) / count)};
}

static StandingsRow make_row(const Standings *standings, const GameNumbers *games, size_t entrant,
                             const char *name) {
    StandingsRow row = {.entrant = entrant, .name = name};
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++)
        row.costs[criterion] = estimate_gap(standings, games, entrant, NOBODY, criterion);
    for (size_t i = 0; i < games->count; i++) {
        const GameResult *const result = result_of(standings, entrant, games->items[i]);
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            row.totals[measure] += (double)result->values[measure];
        for (PointSource source = 0; source < POINT_SOURCES; source++)
            row.points[source] += (double)result->points[source];
        row.lacks_points |= result->lacks_points;
        row.games_with_catch += result->values[MEASURE_FIRST_CATCH] > 0;
    }
    return row;
}

Criterion deciding_criterion(const StandingsRow *a, const StandingsRow *b) {
    Criterion criterion = 0;
    while (criterion < CRITERION_COUNT && a->costs[criterion].mean == b->costs[criterion].mean)
        criterion++;
    return criterion;
}

static int compare_rows(const void *left, const void *right) {
    const StandingsRow *const a = left;
    const StandingsRow *const b = right;
    const Criterion criterion = deciding_criterion(a, b);
    if (criterion == CRITERION_COUNT)
        return strcmp(a->name, b->name);
    return a->costs[criterion].mean < b->costs[criterion].mean ? -1 : 1;
}

StandingsRow *ranked_rows(const Standings *standings, const GameNumbers *games, char *const *names) {
    StandingsRow *const rows = xcalloc(standings->entrants, sizeof(StandingsRow));
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        rows[entrant] = make_row(standings, games, entrant, names[entrant]);
    qsort(rows, standings->entrants, sizeof(StandingsRow), compare_rows);
    return rows;
}

typedef struct {
    size_t game;
    double points;
} GamePoints;

static int most_points_first(const void *left, const void *right) {
    const GamePoints *const a = left;
    const GamePoints *const b = right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    return a->game < b->game ? -1 : 1;
}

void sort_worst_first(const Standings *standings, GameNumbers *games, size_t entrant, size_t other) {
    GamePoints *const sorted = xcalloc(games->count + 1, sizeof *sorted);
    for (size_t i = 0; i < games->count; i++)
        sorted[i] =
            (GamePoints){games->items[i], gap_in(standings, games->items[i], entrant, other, BY_POINTS)};
    qsort(sorted, games->count, sizeof *sorted, most_points_first);
    for (size_t i = 0; i < games->count; i++)
        games->items[i] = sorted[i].game;
    free(sorted);
}
