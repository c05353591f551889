/* The results of a tournament, and the table that ranks them. standings_free() releases them. */
#pragma once

#include "arena/measure.h"

typedef struct {
    size_t entrants, games;
    char **names;        /* null for an entrant of whom nothing is known */
    GameResult *results; /* by game, then entrant */
} Standings;

typedef LIST(size_t) Games;

Standings standings_new(size_t entrants, size_t games);
void standings_free(Standings *standings);
/* A game counts once, and only if every entrant has finished it against a Lambda-Man who started.
 * Returns how many count. */
size_t standings_format(Text *out, const Standings *standings);
/* Only what it says of the games that are left out, and of Lambda-Man's failures. */
size_t standings_format_notes(Text *out, const Standings *standings);
/* The games that count, from the one in which the entrant conceded most. The caller frees the items. */
Games standings_worst(const Standings *standings, size_t entrant);
/* The first game in which Lambda-Man passed a limit, or null. */
const PlayerFailure *standings_abort(const Standings *standings);

static inline GameResult *result_of(const Standings *standings, size_t entrant, size_t game) {
    return &standings->results[game * standings->entrants + entrant];
}
