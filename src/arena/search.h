/* Searches a tournament's games for the earliest moment of some kind: a stop, or a difference between two
 * entrants. The answer does not depend on the number of threads. A Search borrows all that it is given. */
#pragma once

#include <pthread.h>

#include "arena/pool.h"
#include "arena/tournament.h"
#include "debug/moment.h"

typedef struct {
    size_t game;
    Moment moments[2]; /* for each entrant */
    Direction moves[2];
} Find;

typedef struct {
    const Tournament *tournament;
    const Names *stops; /* null to compare the first two entrants */
    pthread_mutex_t lock;
    bool found;
    Find best;
    bool aborted; /* Lambda-Man passed a limit in some game */
} Search;

/* Checks that the commands are stops which make sense in the first game. */
bool search_accepts(const Tournament *tournament, const Names *stops, Text *error);
/* The caller runs the jobs. */
Jobs search_init(Search *search, const Tournament *tournament, const Names *stops);
