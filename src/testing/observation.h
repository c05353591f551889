/* Plays a tournament's games an instruction at a time, and tallies what they show of its one entrant. An
 * Observation borrows its tournament; observation_free() releases the rest. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "arena/pool.h"
#include "arena/search.h"
#include "testing/samples.h"

/* What the games have shown of one program. */
typedef struct {
    Flow *flow;
    Tally tally;
    OccurrenceCount *asserts; /* for each of its asserts: the failures */
    Samples *samples_by_game, samples;
} ObservedProgram;

typedef struct {
    Search search;             /* its results say which games were played */
    ObservedProgram *programs; /* at each one's first index in the team */
    atomic_size_t fruit_games; /* those that lasted until the fruit came */
    pthread_mutex_t lock;
} Observation;

/* The caller runs the jobs. */
Jobs observation_init(Observation *observation, const Tournament *tournament);
/* Once the jobs have ended, gathers the samples in the order of the games. */
void observation_finish(Observation *observation);
void observation_free(Observation *observation);
