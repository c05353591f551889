#include "arena/coverage.h"

#include "arena/repeats.h"

static void widen(Bounds *bounds, int value, bool first) {
    bounds->least = first ? value : MIN(bounds->least, value);
    bounds->most = first ? value : MAX(bounds->most, value);
}

static void note_player(Coverage *coverage, const char *name) {
    for (size_t i = 0; i < coverage->players.count; i++)
        if (coverage->players.items[i] == name)
            return;
    PUSH(coverage->players, name);
}

static void note_searched(Coverage *coverage, const SearchResult *result, const char *player) {
    const bool first = coverage->searched++ == 0;
    coverage->hits += result->kind == SEARCH_HIT;
    coverage->cut += result->kind == SEARCH_CUT;
    coverage->never_started += result->player_failure && result->player_failure->failed_to_start;
    widen(&coverage->widths, result->width, first);
    widen(&coverage->heights, result->height, first);
    widen(&coverage->ghosts, result->ghosts, first);
    note_player(coverage, player);
    if (result->player_failure)
        PUSH(coverage->player_failures, result->player_failure);
}

Coverage coverage_of(const Search *search) {
    const Tournament *const tournament = search->tournament;
    const size_t stops = search->stops ? search->stops->count : 0;
    Coverage coverage = {.lacking_ghost = xcalloc(stops, sizeof(size_t))};
    Repeats repeats = repeats_new(tournament->scheduled_games.count);
    for (size_t game = 0; game < tournament->scheduled_games.count; game++) {
        const SearchResult *const result = &search->results[game];
        if (!coverage.abort && result->player_failure && result->player_failure->aborted)
            coverage.abort = result->player_failure;
        if (result->kind == SEARCH_UNPLAYED)
            continue;
        if (is_repeat(&repeats, result->identity)) {
            coverage.repeated++;
            continue;
        }
        for (size_t i = 0; i < stops; i++)
            coverage.lacking_ghost[i] += !stop_has_ghost(&search->stops->items[i], result->ghosts);
        const int lambdaman = tournament->scheduled_games.items[game].lambdaman;
        if (result->kind == SEARCH_SKIPPED)
            coverage.skipped++;
        else
            note_searched(&coverage, result, tournament->lambdamen.items[lambdaman]->name);
    }
    free(repeats.slots);
    return coverage;
}

void coverage_free(Coverage *coverage) {
    free(coverage->players.items);
    free(coverage->lacking_ghost);
    free(coverage->player_failures.items);
}

static void format_bounds(Text *out, Bounds bounds, const char *unit) {
    if (bounds.least != bounds.most)
        text_printf(out, "%d to ", bounds.least);
    text_printf(out, "%d %s", bounds.most, unit);
}

static void format_searched(Text *out, const Coverage *coverage) {
    text_add(out, "# Searched mazes ");
    format_bounds(out, coverage->widths, "wide and ");
    format_bounds(out, coverage->heights, "high, with ");
    format_bounds(out, coverage->ghosts, coverage->ghosts.most == 1 ? "ghost" : "ghosts");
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
        if (!coverage->lacking_ghost[i])
            continue;
        text_printf(out, "# %zu game%s had no ghost for ", coverage->lacking_ghost[i],
                    plural(coverage->lacking_ghost[i]));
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
