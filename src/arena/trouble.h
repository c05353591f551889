/* What went wrong with Lambda-Man's program in one game, and how a tournament sums that up.
 * A Trouble owns its strings; trouble_free() releases it. Null stands for a game with none. */
#pragma once

#include "match/match.h"

typedef struct {
    char *lambdaman, *maze;
    char *first;  /* the first failure, or the limit that he passed */
    int failures; /* runs */
    bool failed_to_start;
    bool aborted; /* he passed a limit of ghostdbg's */
} Trouble;

typedef LIST(const Trouble *) Troubles;

Trouble *trouble_new(const char *lambdaman, const char *maze, const char *first, int failures,
                     bool failed_to_start);
/* `player` may be null. */
Trouble *trouble_of(const Match *match, const Player *player);
void trouble_free(Trouble *trouble);
/* Of two troubles in one game, the one to tell of. */
const Trouble *trouble_worse(const Trouble *a, const Trouble *b);

/* Takes one trouble for each game that had any, and adds a line or two for each Lambda-Man. Each line
 * begins with `prefix`, and `fate` says what became of the games in which he never started. */
void troubles_format(Text *out, const Troubles *troubles, const char *prefix, const char *fate);
