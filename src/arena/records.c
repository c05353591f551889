#include "arena/records.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/random.h"

void json_add_points(json_t *record, const int64_t points[POINT_SOURCES]) {
    json_t *const split = json_object();
    for (PointSource source = 0; source < POINT_SOURCES; source++)
        json_object_set_new(split, point_source_names[source], json_integer(points[source]));
    json_object_set_new(record, "points", split);
}

void json_add_player_failure(json_t *record, const PlayerFailure *failure) {
    json_object_set_new(record, "lambdaman_failures", json_integer(failure ? failure->failures : 0));
    json_object_set_new(record, "lambdaman_main_failed", json_boolean(failure && failure->failed_to_start));
    json_object_set_new(record, "lambdaman_first_failure", failure ? json_text(failure->first) : json_null());
}

void format_record(Text *out, const Tournament *tournament, uint64_t hash, Shard shard, size_t entrant,
                   size_t game, const GameResult *result) {
    Lines arguments = scheduled_game_arguments(tournament, entrant, game, NULL);
    json_t *const record = json_pack(
        "{si so so si si si si si si so so sI ss}", "format", RECORD_FORMAT, "tournament",
        json_sprintf("%016" PRIx64, hash), "entrant", json_text(tournament->entrants.items[entrant]->name),
        "entrant_index", (int)entrant, "entrants", (int)tournament->entrants.count, "game", (int)game,
        "games", (int)tournament->scheduled_games.count, "shard", (int)shard.index, "shards",
        (int)shard.count, "maze", json_text(arguments.items[1]), "lambdaman", json_text(arguments.items[3]),
        "seed", (json_int_t)tournament->scheduled_games.items[game].seed, "outcome",
        outcome_name(result->outcome));
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(record, measure_names[measure], json_integer(result->values[measure]));
    json_add_points(record, result->points);
    json_add_player_failure(record, result->player_failure);
    const Defines *const defines = &tournament->entrants.items[entrant]->defines;
    json_t *const values = json_object();
    for (size_t i = 0; i < defines->count; i++)
        json_object_set_new(values, defines->items[i].name, json_integer(defines->items[i].value));
    json_object_set_new(record, "defines", values);
    json_object_set_new(record, "identity", json_sprintf("%016" PRIx64, result->identity));
    json_object_set_new(record, "args", json_words(&arguments));
    lines_clear(&arguments);
    json_add_line(out, record);
}

typedef struct {
    const char *tournament, *name, *maze, *lambdaman;
    json_int_t format, entrant, entrants, game, games, shards, seed;
    const char *identity, *first_failure; /* null in format 1, and the second also if nothing failed */
    int failures, main_failed;
    GameResult result;
} Record;

static bool unpack_result(json_t *json, const char *outcome, GameResult *result) {
    static const Outcome finished[] = {OUTCOME_WON, OUTCOME_LOST, OUTCOME_STOPPED};
    for (size_t i = 0; i < COUNT(finished); i++)
        if (strcmp(outcome, outcome_name(finished[i])) == 0)
            result->outcome = finished[i];
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        const json_t *const value = json_object_get(json, measure_names[measure]);
        if (!json_is_integer(value))
            return false;
        result->values[measure] = json_integer_value(value);
    }
    for (PointSource source = 0; source < POINT_SOURCES; source++) {
        const json_t *const value =
            json_object_get(json_object_get(json, "points"), point_source_names[source]);
        result->points[source] = json_integer_value(value);
        result->lacks_points |= !json_is_integer(value);
    }
    return result->outcome != PLAYING;
}

/* Returns false if a field that the record's format needs is missing. */
static bool unpack_fields(json_t *json, Record *record) {
    const char *outcome = NULL;
    record->first_failure = json_string_value(json_object_get(json, "lambdaman_first_failure"));
    if (json_unpack(json, "{ss ss sI sI sI sI sI ss ss ss sI}", "tournament", &record->tournament, "entrant",
                    &record->name, "entrant_index", &record->entrant, "entrants", &record->entrants, "game",
                    &record->game, "games", &record->games, "shards", &record->shards, "outcome", &outcome,
                    "maze", &record->maze, "lambdaman", &record->lambdaman, "seed", &record->seed) != 0)
        return false;
    if (record->format > 1 &&
        json_unpack(json, "{ss si sb}", "identity", &record->identity, "lambdaman_failures",
                    &record->failures, "lambdaman_main_failed", &record->main_failed) != 0)
        return false;
    return unpack_result(json, outcome, &record->result);
}

/* Returns what is wrong, or null. */
static const char *unpack(json_t *json, Record *record) {
    record->format = json_integer_value(json_object_get(json, "format"));
    if (record->format > RECORD_FORMAT)
        return "this result's format is newer than this ghostdbg";
    if (!unpack_fields(json, record))
        return "this is not a line that 'ghostdbg arena --json' wrote";
    if (record->entrant < 0 || record->entrant >= record->entrants || record->entrants > MAX_ENTRANTS ||
        record->game < 0 || record->game >= record->games || record->games > MAX_RESULTS / record->entrants ||
        record->shards < 1 || record->shards > MAX_RESULTS)
        return "a number in this result is out of range";
    return NULL;
}

/* Format 1 stored no identity, so one is made from the names. A random maze's name holds its seed. */
static uint64_t identity_of(const Record *record) {
    if (record->identity)
        return strtoull(record->identity, NULL, 16);
    const Lambdaman player = {.builtin = builtin_player_named(record->lambdaman),
                              .hash =
                                  hash_bytes(HASH_START, record->lambdaman, strlen(record->lambdaman) + 1)};
    return hash_bytes(lambdaman_identity(&player, (uint64_t)record->seed), record->maze,
                      strlen(record->maze));
}

static GameResult result_in(const Record *record) {
    GameResult result = record->result;
    result.identity = identity_of(record);
    if (record->first_failure)
        result.player_failure = player_failure_new(record->lambdaman, record->maze, record->first_failure,
                                                   record->failures, record->main_failed);
    return result;
}

static const char *merge(Merger *merger, const Record *record) {
    Standings *const standings = &merger->standings;
    if (!merger->tournament) {
        *standings = standings_new((size_t)record->entrants, (size_t)record->games);
        merger->tournament = xstrdup(record->tournament);
        merger->shards = (size_t)record->shards;
        merger->format = record->format;
        merger->repeated = xcalloc(merger->shards, sizeof(bool));
    }
    if (record->format != merger->format) /* the formats tell repeated games apart in different ways */
        return "this result is in another format than the first; play every shard with one release";
    if (strcmp(record->tournament, merger->tournament) != 0 ||
        (size_t)record->entrants != standings->entrants || (size_t)record->games != standings->games)
        return "this result is from another tournament: the ghosts, mazes, Lambda-Men or options differ";
    if ((size_t)record->shards != merger->shards)
        return "this result is from a run that was split into another number of shards";
    GameResult *const result = result_of(standings, (size_t)record->entrant, (size_t)record->game);
    merger->repeated[(size_t)record->game % merger->shards] |= result->outcome != PLAYING;
    merger->lacks_failures |= record->format == 1 && !builtin_player_named(record->lambdaman);
    player_failure_free(result->player_failure);
    *result = result_in(record);
    standings_group(standings, (size_t)record->game, merger->grouping, record->maze, record->lambdaman);
    if (!standings->names[record->entrant])
        standings->names[record->entrant] = xstrdup(record->name);
    return NULL;
}

/* A job that was killed leaves half a line at the end. Its finished games still count. */
static void merge_line(Merger *merger, const char *text, Place place, bool unfinished,
                       Diagnostics *diagnostics) {
    json_t *const json = json_loads(text, 0, NULL);
    Record record = {0};
    const char *problem = NULL;
    if (!json && *text == '{' && unfinished)
        report_note(diagnostics, place, "this last line is cut short, and is left out");
    else if (*text && !(problem = unpack(json, &record)))
        problem = merge(merger, &record);
    if (problem)
        report_error(diagnostics, place, "%s", problem);
    json_decref(json);
}

void merger_read(Merger *merger, const char *path, Diagnostics *diagnostics) {
    enum { LONGEST_LINE = 4 << 20 };
    const size_t errors = diagnostics->errors;
    Place place = {.file = path, .line = 1, .column = 1};
    FILE *const file = fopen(path, "re");
    if (!file) {
        report_error(diagnostics, (Place){.file = path}, "cannot open the results: %s", strerror(errno));
        return;
    }
    for (Source *source = NULL;
         diagnostics->errors == errors && (source = source_next(file, place, LONGEST_LINE, diagnostics));
         source_free(source))
        for (int line = 1; line <= source_line_count(source); line++, place.line++)
            merge_line(merger, skip_spaces(source_line(source, line)), place, feof(file), diagnostics);
    fclose(file);
}

void merger_audit(const Merger *merger, Text *out) {
    const Standings *const standings = &merger->standings;
    for (size_t shard = 0; shard < merger->shards; shard++) {
        size_t expected = 0;
        size_t found = 0;
        for (size_t game = shard; game < standings->games; game += merger->shards)
            for (size_t entrant = 0; entrant < standings->entrants; entrant++, expected++)
                found += result_of(standings, entrant, game)->outcome != PLAYING;
        if (found == 0 && expected)
            text_printf(out, "Shard %zu/%zu is missing.\n", shard + 1, merger->shards);
        else if (found < expected)
            text_printf(out, "Shard %zu/%zu is incomplete: %zu of its %zu results are missing.\n", shard + 1,
                        merger->shards, expected - found, expected);
        if (merger->repeated[shard])
            text_printf(out, "Shard %zu/%zu is repeated; each game counts once.\n", shard + 1,
                        merger->shards);
    }
}

void merger_free(Merger *merger) {
    standings_free(&merger->standings);
    free(merger->tournament);
    free(merger->repeated);
}
