/* The results of a tournament, and the table that ranks them. standings_free() releases them. */
#pragma once

#include "arena/measure.h"

typedef struct {
    size_t entrants, games;
    char **names;        /* null for an entrant of whom nothing is known */
    GameResult *results; /* by game, then entrant */
} Standings;

typedef LIST(size_t) GameNumbers;

Standings standings_new(size_t entrants, size_t games);
void standings_free(Standings *standings);
/* Adds the table and its notes, and returns how many games count. A game counts only if every entrant has
 * finished it against a Lambda-Man who started, and only once however often it is repeated. */
size_t standings_format(Text *out, const Standings *standings);
/* The same without the table: only the notes on games that are left out, and on Lambda-Man's failures. */
size_t standings_format_notes(Text *out, const Standings *standings);
/* The games that count, sorted by the points that the entrant conceded, most first. The caller frees the
 * items. */
GameNumbers standings_worst(const Standings *standings, size_t entrant);
/* The first game in which Lambda-Man passed a limit, or null. */
const PlayerFailure *standings_first_abort(const Standings *standings);

static inline GameResult *result_of(const Standings *standings, size_t entrant, size_t game) {
    return &standings->results[game * standings->entrants + entrant];
}
