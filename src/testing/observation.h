/* Plays a tournament's games an instruction at a time, and tallies all that they show of its one entrant.
 * The result does not depend on the number of threads. A Observation borrows its tournament;
 * observation_free() releases the rest. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "arena/pool.h"
#include "arena/search.h"
#include "testing/tally.h"

/* Of one program. */
typedef struct {
    Flow *flow;
    Tally tally;
    Sightings *asserts; /* for each of its asserts: the failures */
} ObservedProgram;

typedef struct {
    Search search;             /* its findings say what was played */
    ObservedProgram *programs; /* at each one's first index in the team */
    atomic_size_t fruit_games; /* that lasted until the fruit came */
    pthread_mutex_t lock;
} Observation;

/* The caller runs the jobs. */
Jobs observation_init(Observation *watch, const Tournament *tournament);
void observation_free(Observation *watch);
