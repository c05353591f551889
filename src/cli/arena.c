#include <string.h>

#include "arena/arena.h"
#include "base/interrupt.h"
#include "cli/games.h"

typedef struct {
    Arena arena;
    uint64_t hash;
    size_t printed; /* jobs */
} Run;

/* Lines come in the order of the games, however the threads finish them. */
static void print_records(void *context, size_t done) {
    Run *const run = context;
    for (; run->printed < done; run->printed++) {
        const size_t entrant = arena_job_entrant(&run->arena, run->printed);
        const size_t game = arena_job_game(&run->arena, run->printed);
        const Result *const result = result_of(&run->arena.standings, entrant, game);
        Text line = {0};
        if (result->outcome != PLAYING && result->outcome != OUTCOME_ABORTED)
            format_record(&line, run->arena.tournament, run->hash, run->arena.shard, entrant, game, result);
        emit(stdout, &line);
    }
    if (fflush(stdout) != 0)
        interrupted = 1;
}

/* Slurm counts an array from 0 and GNU parallel from 1, so 0/N is another name for N/N. */
static bool parse_shard(const char *text, Shard *shard) {
    const char *const slash = strchr(text, '/');
    char *const first = xstrndup(text, strcspn(text, "/"));
    int64_t index = 0;
    int64_t count = 0;
    const bool valid =
        slash && parse_number(slash + 1, 1, MAX_RESULTS, &count) && parse_number(first, 0, count, &index);
    *shard = (Shard){(size_t)(index ? index : count), (size_t)count};
    free(first);
    return valid;
}

static int merge_shards(const Options *options) {
    Merger merger = {0};
    Diagnostics diagnostics = {0};
    for (size_t i = 0; i < options->operands.count; i++)
        merger_read(&merger, options->operands.items[i], &diagnostics);
    int status = diagnostics.errors ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    emit_diagnostics(&diagnostics);
    if (status == EXIT_SUCCESS && !merger.tournament)
        status = refuse("these files hold no results");
    if (status == EXIT_SUCCESS) {
        Text text = {0};
        standings_format(&text, &merger.standings);
        const size_t table_length = text.length;
        merger_audit(&merger, &text);
        status = text.length > table_length ? EXIT_FINDINGS : EXIT_SUCCESS;
        emit(stdout, &text);
    }
    merger_free(&merger);
    return status;
}

static size_t discard_aborted(const Standings *standings) {
    size_t count = 0;
    for (size_t i = 0; i < standings->entrants * standings->games; i++)
        if (standings->results[i].outcome == OUTCOME_ABORTED) {
            standings->results[i].outcome = PLAYING;
            count++;
        }
    return count;
}

static int play(const Tournament *tournament, Shard shard, const Options *options) {
    Run run = {.hash = tournament_hash(tournament)};
    Jobs jobs = arena_init(&run.arena, tournament, shard, options->heatmap);
    jobs.progress = options->json ? print_records : NULL;
    jobs.progress_context = &run;
    run_with_progress(jobs, options);
    const size_t aborted = discard_aborted(&run.arena.standings);
    Text text = {0};
    if (options->json)
        print_records(&run, jobs.count);
    else
        standings_format(&text, &run.arena.standings);
    if (options->heatmap)
        arena_format_heat(&text, &run.arena);
    emit(stdout, &text);
    arena_free(&run.arena);
    if (aborted)
        return refuse("%zu game%s left out: Lambda-Man's program passed the limit on memory", aborted,
                      aborted == 1 ? " was" : "s were");
    if (interrupted && !ferror(stdout))
        refuse("interrupted; these are the games that had finished");
    return interrupted ? EXIT_FINDINGS : EXIT_SUCCESS;
}

int arena_main(const Options *options) {
    Shard shard = {1, 1};
    if (options->heatmap && (options->json || options->report))
        return refuse("--heatmap cannot be used with --json or --report");
    if (options->report)
        return options->json ? refuse("--report reads JSON, and prints a table") : merge_shards(options);
    if (options->shard && !parse_shard(options->shard, &shard))
        return refuse("--shard takes I/N, with I from 1 to N, not '%s'", options->shard);
    if (options->operands.count > MAX_ENTRANTS ||
        options->operands.count * (size_t)options->games > MAX_RESULTS)
        return refuse("a tournament may have at most %d entrants, and %d games in all", MAX_ENTRANTS,
                      MAX_RESULTS);
    Tournament *const tournament = open_tournament(options, false);
    if (!tournament)
        return EXIT_BAD_INPUT;
    const int status = play(tournament, shard, options);
    tournament_free(tournament);
    return status;
}
