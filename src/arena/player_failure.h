/* What went wrong with Lambda-Man's program in one game, and how a tournament sums that up.
 * A PlayerFailure owns its strings; player_failure_free() releases it. Null stands for a game with none. */
#pragma once

#include "match/match.h"

typedef struct {
    char *lambdaman, *maze;
    char *first;  /* the first failure, or the limit that he passed */
    int failures; /* how many of his runs failed */
    bool failed_to_start;
    bool aborted; /* he passed a limit of ghostdbg's */
} PlayerFailure;

typedef LIST(const PlayerFailure *) PlayerFailures;

PlayerFailure *player_failure_new(const char *lambdaman, const char *maze, const char *first, int failures,
                                  bool failed_to_start);
/* `player` may be null. */
PlayerFailure *player_failure_of(const Match *match, const Player *player);
void player_failure_free(PlayerFailure *failure);
/* The more severe of two failures, or `a` if they are equally so. */
const PlayerFailure *player_failure_worse(const PlayerFailure *a, const PlayerFailure *b);

/* Takes one failure for each game that had any, and adds a line or two for each Lambda-Man. Each line begins
 * with `prefix`, and `fate` says what became of the games in which he never started. */
void player_failures_format(Text *out, const PlayerFailures *failures, const char *prefix, const char *fate);
