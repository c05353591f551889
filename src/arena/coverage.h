/* Sums up what a search covered, and what it did not. coverage_free() releases it. */
#pragma once

#include "arena/search.h"

typedef struct {
    int least, most;
} Bounds;

/* All counts are of distinct games. */
typedef struct {
    size_t searched;
    size_t hits, cut, never_started; /* these are among the searched games */
    size_t skipped, repeated;
    Bounds widths, heights, ghosts;
    Names players;
    size_t *lacking_ghost; /* for each stop, the searched or skipped games that lack its ghost */
    PlayerFailures player_failures;
    const PlayerFailure *abort; /* the first game in which Lambda-Man passed a limit, or null */
} Coverage;

Coverage coverage_of(const Search *search);
void coverage_free(Coverage *coverage);
/* Adds the summary, as shell comments. `stops` are the stops as they were typed, or null. */
void coverage_format(Text *out, const Coverage *coverage, const Names *stops);
