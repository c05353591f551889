/* Plays a tournament's games. An Arena borrows its Tournament; arena_free() releases the rest. */
#pragma once

#include <pthread.h>

#include "arena/pool.h"
#include "arena/records.h"

typedef struct {
    const Tournament *tournament;
    Shard shard;
    Standings standings;
    Heatmap *heatmaps;    /* by entrant, then maze; null unless they were asked for */
    pthread_mutex_t lock; /* guards the heatmaps */
} Arena;

/* Returns the jobs for the caller to run: one for each entrant in each of this shard's games. */
Jobs arena_init(Arena *arena, const Tournament *tournament, Shard shard, bool wants_heatmaps);
void arena_free(Arena *arena);
size_t arena_job_entrant(const Arena *arena, size_t job);
size_t arena_job_game(const Arena *arena, size_t job);
void arena_format_heatmaps(Text *out, const Arena *arena);
