/* The results of a tournament, and the table that ranks them. standings_free() releases them. */
#pragma once

#include "arena/measure.h"

typedef struct {
    size_t entrants, games;
    char **names;    /* null for an entrant of whom nothing is known */
    Result *results; /* by game, then entrant */
} Standings;

Standings standings_new(size_t entrants, size_t games);
void standings_free(Standings *standings);
/* Only the games that every entrant has finished count. */
void standings_format(Text *out, const Standings *standings);

static inline Result *result_of(const Standings *standings, size_t entrant, size_t game) {
    return &standings->results[game * standings->entrants + entrant];
}
