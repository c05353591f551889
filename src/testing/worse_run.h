/* Looks for a run that is longer than any in `test`'s games, by altering the surroundings of the longest. */
#pragma once

#include "arena/tournament.h"
#include "testing/tally.h"

#define WORSE_RUN_PLAYER "greedy"

/* A game in this maze, against WORSE_RUN_PLAYER, has a run that ends at that moment. The caller frees the
 * maze. */
typedef struct {
    char *maze; /* null if there was nothing to start from */
    Moment end;
    int tries; /* the mazes that were played */
} WorseRun;

/* `program` is an index in the entrant's team. The result does not depend on the number of threads. */
WorseRun find_worse_run(const Tournament *tournament, int program, const Tally *tally, int threads);
