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

/* Each name is a ghost, or several joined by commas, and together they are one team. It enters once for each
 * combination of the values that it uses, and marks those in the sweep. */
void entrants_add(Entrants *entrants, const char *const *names, size_t count, Sweep *sweep,
                  Diagnostics *diagnostics);
void entrants_free(Entrants *entrants);
/* Whether a member's program is not that of an earlier one too. */
bool entrant_is_first_use(const Entrant *team, size_t index);
