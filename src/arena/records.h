/* Results as lines of JSON: writing them, and merging the files of several shards. */
#pragma once

#include "arena/standings.h"
#include "arena/tournament.h"
#include "base/json.h"

enum { RECORD_FORMAT = 2 };

/* The part of a tournament that one process plays. Game g belongs to the shard with index g % count + 1. */
typedef struct {
    size_t index, count;
} Shard;

void json_add_points(json_t *record, const int64_t points[POINT_SOURCES]);
/* Adds to a game's JSON what became of Lambda-Man's program. */
void json_add_player_failure(json_t *record, const PlayerFailure *failure);
void format_record(Text *out, const Tournament *tournament, uint64_t hash, Shard shard, size_t entrant,
                   size_t game, const GameResult *result);

/* The results that have been read from shards' files. All zeros is empty; merger_free() releases it. */
typedef struct {
    Grouping grouping; /* the caller may set this first */
    Standings standings;

    char *tournament; /* the hash in the first result, which all must share; null until then */
    size_t shards;
    int64_t format;
    bool lacks_failures; /* some games against a .gcc program are in format 1, which has no failures */
    bool *repeated;      /* for each shard */
} Merger;

void merger_read(Merger *merger, const char *path, Diagnostics *diagnostics);
/* Names each shard that is missing, incomplete or repeated. */
void merger_audit(const Merger *merger, Text *out);
void merger_free(Merger *merger);
