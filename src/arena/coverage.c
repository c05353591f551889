#include "arena/coverage.h"

#include "arena/repeats.h"

static void widen(Bounds *range, int value, bool first) {
    *range = first ? (Bounds){value, value} : (Bounds){MIN(range->least, value), MAX(range->most, value)};
}

static void note_player(Coverage *coverage, const char *name) {
    for (size_t i = 0; i < coverage->players.count; i++)
        if (coverage->players.items[i] == name)
            return;
    PUSH(coverage->players, name);
}

static void note_searched(Coverage *coverage, const SearchResult *finding, const char *player) {
    const bool first = coverage->searched++ == 0;
    coverage->hits += finding->kind == SEARCH_HIT;
    coverage->cut += finding->kind == SEARCH_CUT;
    coverage->never_started += finding->player_failure && finding->player_failure->failed_to_start;
    widen(&coverage->widths, finding->width, first);
    widen(&coverage->heights, finding->height, first);
    widen(&coverage->ghosts, finding->ghosts, first);
    note_player(coverage, player);
    if (finding->player_failure)
        PUSH(coverage->player_failures, finding->player_failure);
}

Coverage coverage_of(const Search *search) {
    const Tournament *const tournament = search->tournament;
    const size_t stops = search->stops ? search->stops->count : 0;
    Coverage coverage = {.unsuited = xcalloc(stops, sizeof(size_t))};
    Repeats repeats = repeats_new(tournament->scheduled_games.count);
    for (size_t game = 0; game < tournament->scheduled_games.count; game++) {
        const SearchResult *const finding = &search->findings[game];
        if (!coverage.abort && finding->player_failure && finding->player_failure->aborted)
            coverage.abort = finding->player_failure;
        if (finding->kind == SEARCH_UNPLAYED)
            continue;
        if (is_repeat(&repeats, finding->identity)) {
            coverage.repeated++;
            continue;
        }
        for (size_t i = 0; i < stops; i++)
            coverage.unsuited[i] += !stop_suits(&search->stops->items[i], finding->ghosts);
        if (finding->kind == SEARCH_SKIPPED)
            coverage.skipped++;
        else
            note_searched(
                &coverage, finding,
                tournament->lambdamen.items[tournament->scheduled_games.items[game].lambdaman]->name);
    }
    free(repeats.slots);
    return coverage;
}

void coverage_free(Coverage *coverage) {
    free(coverage->players.items);
    free(coverage->unsuited);
    free(coverage->player_failures.items);
}

static void format_range(Text *out, Bounds range, const char *unit) {
    if (range.least != range.most)
        text_printf(out, "%d to ", range.least);
    text_printf(out, "%d %s", range.most, unit);
}

static void format_searched(Text *out, const Coverage *coverage) {
    text_add(out, "# Searched mazes ");
    format_range(out, coverage->widths, "wide and ");
    format_range(out, coverage->heights, "high, with ");
    format_range(out, coverage->ghosts, coverage->ghosts.most == 1 ? "ghost" : "ghosts");
    for (size_t i = 0; i < coverage->players.count; i++) {
        text_add(out, i ? ", " : ", against ");
        text_add_shell_word(out, coverage->players.items[i]);
    }
    text_add(out, ".\n");
}

void coverage_format(Text *out, const Coverage *coverage, const Names *stops) {
    if (coverage->searched)
        format_searched(out, coverage);
    if (coverage->cut)
        text_printf(out, "# On large mazes, %zu game%s ended early, at tick %d; --until sets another.\n",
                    coverage->cut, plural(coverage->cut), LARGE_MAZE_TICKS);
    for (size_t i = 0; stops && i < stops->count; i++) {
        if (!coverage->unsuited[i])
            continue;
        text_printf(out, "# %zu game%s had no ghost for ", coverage->unsuited[i],
                    plural(coverage->unsuited[i]));
        text_add_shell_word(out, stops->items[i]);
        text_add(out, ".\n");
    }
    if (coverage->skipped)
        text_printf(out, "# Not counted: %zu game%s with no ghost to search.\n", coverage->skipped,
                    plural(coverage->skipped));
    if (coverage->repeated)
        text_printf(out, "# Not counted: %zu game%s that only repeated another.\n", coverage->repeated,
                    plural(coverage->repeated));
    player_failures_format(out, &coverage->player_failures, "# ", "so he never chose a move");
}
