/* Results as lines of JSON: writing them, and merging the files of several shards. */
#pragma once

#include "arena/standings.h"
#include "arena/tournament.h"

enum { RECORD_FORMAT = 1, MAX_ENTRANTS = 1000 };

/* Game g belongs to shard g mod count + 1. */
typedef struct {
    size_t index, count;
} Shard;

void format_record(Text *out, const Tournament *tournament, uint64_t hash, Shard shard, size_t entrant,
                   size_t game, const Result *result);

/* All zeros is empty; merger_free() releases it. */
typedef struct {
    Standings standings;
    char *tournament;
    size_t shards;
    bool *repeated; /* for each shard */
} Merger;

void merger_read(Merger *merger, const char *path, Diagnostics *diagnostics);
/* Names each shard that is missing, incomplete or repeated. */
void merger_audit(const Merger *merger, Text *out);
void merger_free(Merger *merger);
