#include "arena/standings_table.h"

#include <math.h>
#include <string.h>

#include "arena/short_names.h"
#include "arena/tournament.h"

enum { SETTLE_WIDTH = 5 }; /* of the mark ? and its number of games */

/* All that the tables of one report share. */
typedef struct {
    const Standings *standings;
    Lines names;
    const char *names_heading;
    bool has_details;
    bool may_be_chance, broke_tie, lacks_points; /* each needs a note */
} TableWriter;

static void format_ratio(Text *out, int width, double part, double whole, const char *unit) {
    if (whole > 0)
        text_printf(out, " %*.0f%s", width - (int)strlen(unit), part / whole, unit);
    else
        text_printf(out, " %*s", width, "-");
}

static bool is_unsettled(Estimate gap) {
    return gap.mean <= gap.margin;
}

/* The margin shrinks with the root of the number of games. With twice the games that would bring it down to
 * the gap, a gap of that size shows four times in five. One digit is all that such a guess deserves. */
static void format_games_to_settle(Text *out, Estimate gap, size_t games) {
    const double needed = gap.mean > 0 ? 2 * (double)games * pow(gap.margin / gap.mean, 2) : HUGE_VAL;
    const double unit = pow(10, floor(log10(needed)));
    const double rounded = needed < MAX_RESULTS ? ceil(needed / unit) * unit : MAX_RESULTS;
    if (!is_unsettled(gap) || rounded >= MAX_RESULTS)
        text_printf(out, "%-*s", SETTLE_WIDTH, is_unsettled(gap) ? "?" : "");
    else if (rounded < 1000)
        text_printf(out, "?%*.0f", SETTLE_WIDTH - 1, rounded);
    else
        text_printf(out, "?%*.0fk", SETTLE_WIDTH - 2, rounded / 1000);
}

static void format_details(Text *out, const TableWriter *writer, const StandingsRow *rows, size_t games) {
    text_printf(out,
                " Lives   First Budget                  Ghosts  Misses\n"
                " taken   catch  spent Faults Overruled bunched escaped  %s\n",
                writer->names_heading);
    for (const StandingsRow *row = rows; row < rows + writer->standings->entrants; row++) {
        const double *const totals = row->totals;
        text_printf(out, " %5.2f", totals[MEASURE_LIVES_TAKEN] / (double)games);
        format_ratio(out, 7, totals[MEASURE_FIRST_CATCH], row->games_with_catch, "");
        text_printf(out, " %6.0f %6.0f %9.0f", totals[MEASURE_OVERRUNS], totals[MEASURE_FAULTS],
                    totals[MEASURE_OVERRULED]);
        format_ratio(out, 7, 100 * totals[MEASURE_BUNCHED], totals[MEASURE_SIGHTINGS], "%");
        format_ratio(out, 7, 100 * totals[MEASURE_ESCAPES], totals[MEASURE_NEAR_MISSES], "%");
        text_printf(out, "  %s\n", row->name);
    }
}

static void format_points_of(Text *out, const StandingsRow *row, size_t games) {
    text_printf(out, " %6.0f", row->costs[BY_POINTS].mean);
    format_ratio(out, 4, row->costs[BY_POINTS].margin, games > 1, "");
    for (PointSource source = 0; source < POINT_SOURCES; source++)
        format_ratio(out, source == FROM_GHOSTS ? 6 : 5, row->points[source],
                     row->lacks_points ? 0 : (double)games, "");
}

/* All entrants play the same games, so each is compared with the leader game by game. That paired test finds
 * smaller gaps than comparing two confidence intervals would. */
static void format_table(Text *out, TableWriter *writer, const GameNumbers *games) {
    const Standings *const standings = writer->standings;
    StandingsRow *const rows = ranked_rows(standings, games, writer->names.items);
    Estimate *const gaps = xcalloc(standings->entrants, sizeof *gaps);
    bool has_unsettled = false;
    for (size_t i = 1; i < standings->entrants; i++) {
        gaps[i] = estimate_gap(standings, games, rows[i].entrant, rows[0].entrant, BY_POINTS);
        has_unsettled |= is_unsettled(gaps[i]);
    }
    text_printf(out, "Rank Points  +/- Pills Power Fruit Ghosts Bonus Behind  +/-%*s %s\n",
                has_unsettled ? SETTLE_WIDTH : 1, "", writer->names_heading);
    for (size_t i = 0, rank = 1; i < standings->entrants; i++) {
        const Criterion criterion = i ? deciding_criterion(&rows[i - 1], &rows[i]) : BY_POINTS;
        rank = criterion == CRITERION_COUNT ? rank : i + 1;
        writer->broke_tie |= criterion != BY_POINTS && criterion != CRITERION_COUNT;
        writer->lacks_points |= rows[i].lacks_points;
        text_printf(out, "%4zu", rank);
        format_points_of(out, &rows[i], games->count);
        format_ratio(out, 6, gaps[i].mean, i > 0, "");
        format_ratio(out, 4, gaps[i].margin, i > 0 && games->count > 1, "");
        if (has_unsettled && i > 0)
            format_games_to_settle(out, gaps[i], games->count);
        else
            text_printf(out, "%*s", has_unsettled ? SETTLE_WIDTH : 1, "");
        text_printf(out, " %s\n", rows[i].name);
    }
    writer->may_be_chance |= has_unsettled;
    if (writer->has_details)
        format_details(out, writer, rows, games->count);
    free(gaps);
    free(rows);
}

/* The groups come in the order of their first games. */
static void format_groups(Text *out, TableWriter *writer, const GameNumbers *games) {
    char *const *const groups = writer->standings->groups;
    bool *const is_shown = xcalloc(games->count, sizeof *is_shown);
    for (size_t first = 0; first < games->count; first++) {
        const char *const name = groups[games->items[first]];
        if (!name || is_shown[first])
            continue;
        GameNumbers group = {0};
        for (size_t i = first; i < games->count; i++)
            if (strcmp(groups[games->items[i]], name) == 0) {
                is_shown[i] = true;
                PUSH(group, games->items[i]);
            }
        text_printf(out, "\n%s, %zu game%s each:\n", name, group.count, plural(group.count));
        format_table(out, writer, &group);
        free(group.items);
    }
    free(is_shown);
}

void format_standings(Text *out, const Standings *standings, const GameNumbers *games, bool has_details) {
    Text shared = {0};
    TableWriter writer = {.standings = standings,
                          .names = short_names(standings->names, standings->entrants, &shared),
                          .has_details = has_details};
    writer.names_heading = shared.length ? shared.bytes : "Entrant";
    text_printf(out, "%zu game%s each. Fewer points conceded is better; +/- is a 95%% interval.\n",
                games->count, plural(games->count));
    format_table(out, &writer, games);
    format_groups(out, &writer, games);
    if (writer.may_be_chance)
        text_add(out, "? marks a gap that may be chance, and about how many games would settle it.\n");
    if (writer.broke_tie)
        text_add(out, "Equal points are ranked by lives taken, and then by the earlier first catch.\n");
    if (writer.lacks_points)
        text_add(out, "A - stands where results are from a release that did not split the points.\n");
    lines_clear(&writer.names);
    text_free(&shared);
}
