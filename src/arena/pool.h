/* Runs numbered jobs on several threads, starting them in order. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    int threads; /* 0: one for each core that the process may use */
    void (*run)(void *context, size_t job);
    void *context;
    /* Called now and then on the caller's thread, with how many jobs from the first on are all done. May be
     * null. */
    void (*progress)(void *context, size_t done);
    void *progress_context;
} Jobs;

/* Returns when the jobs have ended. After Ctrl-C, no more are started. */
void run_jobs(const Jobs *jobs);
