#include "arena/standings.h"

#include <math.h>
#include <string.h>

typedef struct {
    double mean, margin; /* of the 95% confidence interval; infinite for a single game */
} Estimate;

typedef struct {
    size_t entrant;
    Estimate points;
    double totals[MEASURE_COUNT];
    double games_with_catch;
} Row;

typedef LIST(size_t) Games;

Standings standings_new(size_t entrants, size_t games) {
    return (Standings){entrants, games, xcalloc(entrants, sizeof(char *)),
                       xcalloc(entrants * games, sizeof(Result))};
}

void standings_free(Standings *standings) {
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        free(standings->names[entrant]);
    free(standings->names);
    free(standings->results);
}

static Games complete_games(const Standings *standings) {
    Games games = {0};
    for (size_t game = 0; game < standings->games; game++) {
        size_t finished = 0;
        while (finished < standings->entrants && result_of(standings, finished, game)->outcome != PLAYING)
            finished++;
        if (finished == standings->entrants)
            PUSH(games, game);
    }
    return games;
}

/* The 97.5% point of Student's t. Past the table, two terms of its series are within 0.5%. */
static double student_t(size_t degrees) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
    const double n = (double)degrees;
    return degrees <= COUNT(table) ? table[degrees - 1] : 1.96 + 2.372 / n + 2.823 / (n * n);
}

static double points_of(const Standings *standings, size_t entrant, size_t game) {
    return entrant < standings->entrants ? (double)result_of(standings, entrant, game)->values[MEASURE_SCORE]
                                         : 0;
}

/* Of one entrant's points less another's, game by game. The other may be SIZE_MAX, for nobody. */
static Estimate estimate(const Standings *standings, const Games *games, size_t entrant, size_t other) {
    const double count = (double)games->count;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < games->count; i++)
        sum += points_of(standings, entrant, games->items[i]) - points_of(standings, other, games->items[i]);
    for (size_t i = 0; i < games->count; i++)
        squares += pow(points_of(standings, entrant, games->items[i]) -
                           points_of(standings, other, games->items[i]) - sum / count,
                       2);
    return (Estimate){sum / count, games->count > 1
                                       ? student_t(games->count - 1) * sqrt(squares / (count - 1) / count)
                                       : HUGE_VAL};
}

static Row make_row(const Standings *standings, const Games *games, size_t entrant) {
    Row row = {.entrant = entrant, .points = estimate(standings, games, entrant, SIZE_MAX)};
    for (size_t i = 0; i < games->count; i++) {
        const Result *const result = result_of(standings, entrant, games->items[i]);
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            row.totals[measure] += (double)result->values[measure];
        row.games_with_catch += result->values[MEASURE_FIRST_CATCH] > 0;
    }
    return row;
}

static int compare_rows(const void *left, const void *right) {
    const Row *const a = left;
    const Row *const b = right;
    const int order = (a->points.mean > b->points.mean) - (a->points.mean < b->points.mean);
    return order ? order : (a->entrant > b->entrant) - (a->entrant < b->entrant);
}

static void format_ratio(Text *out, int width, double part, double whole, const char *unit) {
    if (whole > 0)
        text_printf(out, " %*.0f%s", width - (int)strlen(unit), part / whole, unit);
    else
        text_printf(out, " %*s", width, "-");
}

static void format_row(Text *out, const Row *row, size_t rank, const char *name, size_t games) {
    const double *const totals = row->totals;
    text_printf(out, "%4zu %8.0f", rank, row->points.mean);
    format_ratio(out, 6, row->points.margin, games > 1, "");
    text_printf(out, " %5.2f", totals[MEASURE_LIVES_TAKEN] / (double)games);
    format_ratio(out, 7, totals[MEASURE_FIRST_CATCH], row->games_with_catch, "");
    text_printf(out, " %6.0f %6.0f %9.0f", totals[MEASURE_OVERRUNS], totals[MEASURE_FAULTS],
                totals[MEASURE_OVERRULED]);
    format_ratio(out, 7, 100 * totals[MEASURE_BUNCHED], totals[MEASURE_SIGHTINGS], "%");
    format_ratio(out, 7, 100 * totals[MEASURE_ESCAPES], totals[MEASURE_NEAR_MISSES], "%");
    text_printf(out, "  %s\n", name);
}

/* All face the same games, so the test is on the differences, which is keener than overlapping intervals. */
static void format_ties(Text *out, const Standings *standings, const Games *games, const Row *rows) {
    for (size_t i = 0; i < standings->entrants; i++) {
        size_t ties = 0;
        for (size_t j = i + 1; j < standings->entrants; j++) {
            const Estimate gap = estimate(standings, games, rows[j].entrant, rows[i].entrant);
            if (gap.mean > gap.margin)
                continue;
            if (ties++ == 0)
                text_printf(out, "%s cannot be told apart from", standings->names[rows[i].entrant]);
            text_printf(out, "%s %s", ties > 1 ? " or" : "", standings->names[rows[j].entrant]);
        }
        text_add(out, ties ? ".\n" : "");
    }
}

void standings_format(Text *out, const Standings *standings) {
    const Games games = complete_games(standings);
    if (games.count == 0) {
        text_add(out, "No game was finished by every entrant.\n");
        return;
    }
    Row *const rows = xcalloc(standings->entrants, sizeof(Row));
    for (size_t entrant = 0; entrant < standings->entrants; entrant++)
        rows[entrant] = make_row(standings, &games, entrant);
    qsort(rows, standings->entrants, sizeof(Row), compare_rows);
    text_printf(out, "%zu game%s each. Fewer points conceded is better; +/- is a 95%% confidence interval.\n",
                games.count, plural(games.count));
    text_add(out, "                    Lives   First Budget                  Ghosts  Misses\n"
                  "Rank   Points    +/- taken   catch  spent Faults Overruled bunched escaped  Entrant\n");
    for (size_t i = 0; i < standings->entrants; i++)
        format_row(out, &rows[i], i + 1, standings->names[rows[i].entrant], games.count);
    format_ties(out, standings, &games, rows);
    free(rows);
    free(games.items);
}
