/* Plays a tournament's games. An Arena borrows its Tournament; arena_free() releases the rest. */
#pragma once

#include <pthread.h>

#include "arena/pool.h"
#include "arena/records.h"

typedef struct {
    const Tournament *tournament;
    Shard shard;
    Standings standings;
    Heat *heats; /* by entrant, then maze_choice; null unless they were asked for */
    pthread_mutex_t lock;
} Arena;

/* The jobs are this shard's games, each for every entrant in turn. The caller runs them. */
Jobs arena_init(Arena *arena, const Tournament *tournament, Shard shard, bool heat);
void arena_free(Arena *arena);
size_t arena_job_entrant(const Arena *arena, size_t job);
size_t arena_job_game(const Arena *arena, size_t job);
void arena_format_heat(Text *out, const Arena *arena);
