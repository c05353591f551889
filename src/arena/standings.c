#include "arena/standings.h"

#include <math.h>
#include <string.h>

#include "arena/repeats.h"
#include "arena/short_names.h"

#define NOBODY SIZE_MAX

/* What ranks entrants, in order. Each is a cost, so less is better. */
typedef enum { BY_POINTS, BY_LIVES, BY_FIRST_CATCH, CRITERION_COUNT } Criterion;

typedef struct {
    double mean, margin; /* of the 95% confidence interval; infinite for a single game */
} Estimate;

typedef struct {
    size_t entrant;
    const char *name;
    Estimate costs[CRITERION_COUNT];
    double totals[MEASURE_COUNT];
    double games_with_catch;
} StandingsRow;

Standings standings_new(size_t entrants, size_t games) {
    return (Standings){entrants, games, xcalloc(entrants, sizeof(char *)),
                       xcalloc(entrants * games, sizeof(GameResult))};
}

void standings_free(Standings *standings) {
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        free(standings->names[entrant]);
    for (size_t i = 0; i < standings->entrants * standings->games; i++)
        player_failure_free(standings->results[i].player_failure);
    free(standings->names);
    free(standings->results);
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

static GameNumbers counted_games(const Standings *standings, Text *notes) {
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

/* Estimates the mean of one entrant's cost less another's, game by game. `other` may be NOBODY. */
static Estimate estimate(const Standings *standings, const GameNumbers *games, size_t entrant, size_t other,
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
        row.costs[criterion] = estimate(standings, games, entrant, NOBODY, criterion);
    for (size_t i = 0; i < games->count; i++) {
        const GameResult *const result = result_of(standings, entrant, games->items[i]);
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            row.totals[measure] += (double)result->values[measure];
        row.games_with_catch += result->values[MEASURE_FIRST_CATCH] > 0;
    }
    return row;
}

/* The first criterion on which two rows differ, or CRITERION_COUNT if they tie on all. */
static Criterion deciding_criterion(const StandingsRow *a, const StandingsRow *b) {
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

static void format_ratio(Text *out, int width, double part, double whole, const char *unit) {
    if (whole > 0)
        text_printf(out, " %*.0f%s", width - (int)strlen(unit), part / whole, unit);
    else
        text_printf(out, " %*s", width, "-");
}

/* `gap` is null for the leader. */
static void format_row(Text *out, const StandingsRow *row, size_t rank, const Estimate *gap, size_t games) {
    const double *const totals = row->totals;
    text_printf(out, "%4zu %8.0f", rank, row->costs[BY_POINTS].mean);
    format_ratio(out, 6, row->costs[BY_POINTS].margin, games > 1, "");
    text_printf(out, " %5.2f", totals[MEASURE_LIVES_TAKEN] / (double)games);
    format_ratio(out, 7, totals[MEASURE_FIRST_CATCH], row->games_with_catch, "");
    text_printf(out, " %6.0f %6.0f %9.0f", totals[MEASURE_OVERRUNS], totals[MEASURE_FAULTS],
                totals[MEASURE_OVERRULED]);
    format_ratio(out, 7, 100 * totals[MEASURE_BUNCHED], totals[MEASURE_SIGHTINGS], "%");
    format_ratio(out, 7, 100 * totals[MEASURE_ESCAPES], totals[MEASURE_NEAR_MISSES], "%");
    format_ratio(out, 7, gap ? gap->mean : 0, gap != NULL, "");
    format_ratio(out, 5, gap ? gap->margin : 0, gap && games > 1, "");
    text_add(out, gap && gap->mean <= gap->margin ? "?" : " ");
    text_printf(out, " %s\n", row->name);
}

/* All entrants play the same games, so each is compared with the leader game by game. That paired test finds
 * smaller gaps than comparing two confidence intervals would. */
static void format_table(Text *out, const Standings *standings, const GameNumbers *games) {
    StandingsRow *const rows = xcalloc(standings->entrants, sizeof(StandingsRow));
    Text shared = {0};
    Lines names = short_names(standings->names, standings->entrants, &shared);
    bool broke_tie = false;
    bool may_be_chance = false;
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        rows[entrant] = make_row(standings, games, entrant, names.items[entrant]);
    qsort(rows, standings->entrants, sizeof(StandingsRow), compare_rows);
    text_printf(out, "%zu game%s each. Fewer points conceded is better; +/- is a 95%% confidence interval.\n",
                games->count, plural(games->count));
    text_printf(
        out,
        "                    Lives   First Budget                  Ghosts  Misses  Behind\n"
        "Rank   Points    +/- taken   catch  spent Faults Overruled bunched escaped  leader   +/-  %s\n",
        shared.length ? shared.bytes : "Entrant");
    for (size_t i = 0, rank = 1; i < standings->entrants; i++) {
        const Criterion criterion = i ? deciding_criterion(&rows[i - 1], &rows[i]) : BY_POINTS;
        const Estimate gap = estimate(standings, games, rows[i].entrant, rows[0].entrant, BY_POINTS);
        if (criterion != CRITERION_COUNT)
            rank = i + 1;
        broke_tie |= criterion != BY_POINTS && criterion != CRITERION_COUNT;
        may_be_chance |= i && gap.mean <= gap.margin;
        format_row(out, &rows[i], rank, i ? &gap : NULL, games->count);
    }
    if (may_be_chance)
        text_add(out, "? marks a gap to the leader that may be chance.\n");
    if (broke_tie)
        text_add(out, "Equal points are ranked by lives taken, and then by the earlier first catch.\n");
    lines_clear(&names);
    text_free(&shared);
    free(rows);
}

typedef struct {
    size_t game;
    int64_t points;
} GamePoints;

static int most_points_first(const void *left, const void *right) {
    const GamePoints *const a = left;
    const GamePoints *const b = right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    return a->game < b->game ? -1 : 1;
}

GameNumbers standings_worst(const Standings *standings, size_t entrant) {
    Text notes = {0};
    const GameNumbers games = counted_games(standings, &notes);
    GamePoints *const sorted = xcalloc(games.count + 1, sizeof *sorted);
    for (size_t i = 0; i < games.count; i++)
        sorted[i] = (GamePoints){games.items[i],
                                 result_of(standings, entrant, games.items[i])->values[MEASURE_SCORE]};
    qsort(sorted, games.count, sizeof *sorted, most_points_first);
    for (size_t i = 0; i < games.count; i++)
        games.items[i] = sorted[i].game;
    free(sorted);
    text_free(&notes);
    return games;
}

size_t standings_format(Text *out, const Standings *standings) {
    Text notes = {0};
    const GameNumbers games = counted_games(standings, &notes);
    if (games.count)
        format_table(out, standings, &games);
    else
        text_add(out,
                 notes.length ? "There is no game to rank.\n" : "No game was finished by every entrant.\n");
    text_add(out, text_string(&notes));
    text_free(&notes);
    free(games.items);
    return games.count;
}

size_t standings_format_notes(Text *out, const Standings *standings) {
    const GameNumbers games = counted_games(standings, out);
    free(games.items);
    return games.count;
}
