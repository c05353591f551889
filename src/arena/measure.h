/* Plays one game and measures it. A GameResult owns its PlayerFailure. */
#pragma once

#include "arena/player_failure.h"

typedef enum {
    MEASURE_SCORE,
    MEASURE_TICK,
    MEASURE_LIVES_TAKEN,
    MEASURE_FIRST_CATCH, /* its tick, or 0 */
    MEASURE_RUNS,
    MEASURE_OVERRUNS,
    MEASURE_FAULTS,
    MEASURE_OVERRULED,
    MEASURE_SIGHTINGS,   /* samples of a ghost's square: one of every ghost, each time that ghost 0 moves */
    MEASURE_BUNCHED,     /* the samples with another ghost within two squares */
    MEASURE_NEAR_MISSES, /* times that a dangerous ghost came within two steps of Lambda-Man */
    MEASURE_ESCAPES,     /* the near misses that he survived */
    MEASURE_COUNT
} Measure;

extern const char *const measure_names[MEASURE_COUNT];

typedef struct {
    Outcome outcome; /* PLAYING if the game was not finished */
    int64_t values[MEASURE_COUNT];
    int64_t points[POINT_SOURCES];
    bool lacks_points; /* it was stored by a release that did not split them */
    uint64_t identity; /* see match_identity() */
    PlayerFailure *player_failure;
} GameResult;

/* Counts for each square, row by row. */
typedef struct {
    uint64_t *visits, *deaths;
} Heatmap;

/* `heatmap` may be null. Ctrl-C leaves the game unfinished. So does a Lambda-Man program that passes one of
 * ghostdbg's limits, which also interrupts every other game. */
GameResult measure_game(const Match *match, const Heatmap *heatmap);
