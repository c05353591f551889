/* Plays one game and measures it. A GameResult owns its player_failure. */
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
    MEASURE_SIGHTINGS,
    MEASURE_BUNCHED, /* ghosts looked at, and those with another within two squares */
    MEASURE_NEAR_MISSES,
    MEASURE_ESCAPES, /* times that danger came within two steps, and those he survived */
    MEASURE_COUNT
} Measure;

extern const char *const measure_names[MEASURE_COUNT];

typedef struct {
    Outcome outcome; /* PLAYING if the game was not finished */
    int64_t values[MEASURE_COUNT];
    uint64_t identity; /* of the match */
    PlayerFailure *player_failure;
} GameResult;

/* Counts for each square, row by row. */
typedef struct {
    uint64_t *visits, *deaths;
} Heat;

/* `heat` may be null. Ctrl-C leaves the game unfinished. So does a Lambda-Man who passes a limit, and that
 * interrupts every other game. */
GameResult measure_game(const Match *match, const Heat *heat);
