/* The ghosts and teams that play in a tournament. A list owns them; entrants_free() releases it. */
#pragma once

#include "arena/sweep.h"
#include "match/match.h"

enum { MAX_ENTRANTS = 1000 };

typedef struct {
    char *name; /* as it was given, and then NAME=VALUE for each swept name that it uses */
    Lines files;
    Defines defines; /* those that it uses */
    Program *programs[MAX_GHOSTS];
} Entrant;

typedef LIST(Entrant *) Entrants;

/* Adds one team, made of all the names; each is a ghost, or several joined by commas. The team enters once
 * for each combination of the swept values that its programs use, and the sweep notes which those are. */
void entrants_add(Entrants *entrants, const char *const *names, size_t count, Sweep *sweep,
                  Diagnostics *diagnostics);
/* The team, assembled with other defines, of which it marks those that it uses. Returns null after errors. */
Entrant *entrant_with(const Entrant *team, Defines *defines, Diagnostics *diagnostics);
/* A hash of its instructions. */
uint64_t entrant_hash(const Entrant *entrant);
void entrant_free(Entrant *entrant);
void entrants_free(Entrants *entrants);
/* Whether this member is the first of the team to run its program. */
bool entrant_is_first_use(const Entrant *team, size_t index);
