/* `arena`: plays a tournament or one shard of it, or merges the shards' results. */
#include <inttypes.h>
#include <string.h>

#include "arena/arena.h"
#include "arena/dearest.h"
#include "arena/short_names.h"
#include "arena/standings_table.h"
#include "base/interrupt.h"
#include "cli/games.h"

typedef struct {
    Arena arena;
    uint64_t hash;
    size_t printed; /* how many jobs' records have been printed */
} ArenaRun;

/* Lines come in the order of the games, however the threads finish them. */
static void print_records(void *context, size_t done) {
    ArenaRun *const run = context;
    for (; run->printed < done; run->printed++) {
        const size_t entrant = arena_job_entrant(&run->arena, run->printed);
        const size_t game = arena_job_game(&run->arena, run->printed);
        const GameResult *const result = result_of(&run->arena.standings, entrant, game);
        Text line = {0};
        if (result->outcome != PLAYING)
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

/* Adds the tables, unless there is JSON instead, and the notes. Returns the games that count. */
static GameNumbers format_ranking(Text *out, const Standings *standings, const Options *options) {
    Text notes = {0};
    const GameNumbers games = counted_games(standings, &notes);
    if (!options->json && games.count)
        format_standings(out, standings, &games, options->details);
    else if (!options->json)
        text_add(out,
                 notes.length ? "There is no game to rank.\n" : "No game was finished by every entrant.\n");
    text_add(out, text_string(&notes));
    text_free(&notes);
    return games;
}

static Grouping grouping_of(const Options *options) {
    if (options->by && strcmp(options->by, "maze") == 0)
        return GROUP_BY_MAZE;
    return options->by && strcmp(options->by, "lambdaman") == 0 ? GROUP_BY_LAMBDAMAN : UNGROUPED;
}

static int merge_shards(const Options *options) {
    Merger merger = {.grouping = grouping_of(options)};
    Diagnostics diagnostics = {0};
    for (size_t i = 0; i < options->operands.count; i++)
        merger_read(&merger, options->operands.items[i], &diagnostics);
    int status = diagnostics.errors ? EXIT_BAD_INPUT : EXIT_SUCCESS;
    emit_diagnostics(&diagnostics);
    if (status == EXIT_SUCCESS && !merger.tournament)
        status = refuse("these files hold no results");
    if (status == EXIT_SUCCESS) {
        Text text = {0};
        const GameNumbers ranked = format_ranking(&text, &merger.standings, options);
        if (merger.lacks_failures)
            text_add(&text,
                     "Results in format 1 do not say whether Lambda-Man's program failed, so all count.\n");
        const size_t table_length = text.length;
        merger_audit(&merger, &text);
        if (text.length > table_length)
            status = EXIT_FINDINGS;
        else if (!ranked.count)
            status = EXIT_BAD_INPUT;
        free(ranked.items);
        emit(stdout, &text);
    }
    merger_free(&merger);
    return status;
}

static void format_event(Text *out, DearestEvent event) {
    if (!event.points)
        text_printf(out, "he ate no ghost or fruit, and it ended on tick %d", event.tick);
    else if (event.source == FROM_GHOSTS)
        text_printf(out, "eating ghost %d%s on tick %d gave %" PRId64, event.ghost,
                    event.has_company ? " and more" : "", event.tick, event.points);
    else
        text_printf(out, "the fruit on tick %d gave %" PRId64, event.tick, event.points);
}

/* `leader` may be NOBODY. */
static void format_bad_game(Text *out, const Arena *arena, const Options *options, size_t entrant,
                            size_t leader, size_t game) {
    const int64_t points = result_of(&arena->standings, entrant, game)->values[MEASURE_SCORE];
    if (leader != NOBODY && points <= result_of(&arena->standings, leader, game)->values[MEASURE_SCORE])
        return;
    Match match;
    scheduled_game_open(&match, arena->tournament, entrant, game);
    const DearestEvent event = find_dearest_event(&match);
    scheduled_game_close(&match, arena->tournament, game);
    if (interrupted)
        return;
    text_printf(out, "# %" PRId64 " points", points);
    if (leader != NOBODY)
        text_printf(out, ", against %" PRId64,
                    result_of(&arena->standings, leader, game)->values[MEASURE_SCORE]);
    text_add(out, "; ");
    format_event(out, event);
    text_add(out, "\n");
    char *const jump = xformat("goto %s", moment_name(event.choice).text);
    const char *commands[] = {jump, "why next"};
    format_scheduled_game_command(out, options->invocation, arena->tournament, entrant, game,
                                  event.choice.tick ? &(Names){commands, COUNT(commands), COUNT(commands)}
                                                    : NULL);
    free(jump);
}

static void format_worst(Text *out, const Arena *arena, GameNumbers *games, const Options *options) {
    Lines names = short_names(arena->standings.names, arena->standings.entrants, NULL);
    StandingsRow *const rows = ranked_rows(&arena->standings, games, names.items);
    const size_t leader = options->behind ? rows[0].entrant : NOBODY;
    for (size_t entrant = 0; entrant < names.count && !interrupted; entrant++) {
        if (entrant == leader)
            continue;
        sort_worst_first(&arena->standings, games, entrant, leader);
        if (leader == NOBODY)
            text_printf(out, "\n# The worst games of %s:\n", names.items[entrant]);
        else
            text_printf(out, "\n# The games in which %s fell furthest behind %s:\n", names.items[entrant],
                        names.items[leader]);
        const size_t length = out->length;
        for (size_t i = 0; i < MIN(games->count, (size_t)options->worst) && !interrupted; i++)
            format_bad_game(out, arena, options, entrant, leader, games->items[i]);
        text_add(out, out->length == length && !interrupted ? "# It was behind in none.\n" : "");
    }
    free(rows);
    lines_clear(&names);
}

/* Having no game to rank is an error, except for a shard, since other shards may have some. */
static int report_games(ArenaRun *run, size_t jobs, const Options *options) {
    const Standings *const standings = &run->arena.standings;
    const size_t games = run->arena.tournament->scheduled_games.count;
    Text text = {0};
    if (options->json)
        print_records(run, jobs);
    GameNumbers ranked = format_ranking(&text, standings, options);
    if (games < (size_t)options->games)
        text_printf(&text, "No seed changes these games, so there %s only %zu, not %zu.\n",
                    games == 1 ? "is" : "are", games, (size_t)options->games);
    if (options->heatmap)
        arena_format_heatmaps(&text, &run->arena);
    const bool was_interrupted = atomic_exchange(&interrupted, 0); /* the worst games are played again */
    if (options->worst && ranked.count)
        format_worst(&text, &run->arena, &ranked, options);
    interrupted |= was_interrupted;
    free(ranked.items);
    emit(options->json ? stderr : stdout, &text);
    if (standings_first_abort(standings))
        return refuse_abort(standings_first_abort(standings));
    if (interrupted && !ferror(stdout))
        refuse("interrupted; these are the games that had finished");
    if (interrupted)
        return EXIT_FINDINGS;
    return ranked.count || options->shard ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

static int play(const Tournament *tournament, Shard shard, const Options *options) {
    ArenaRun run = {.hash = tournament_hash(tournament)};
    Jobs jobs = arena_init(&run.arena, tournament, shard, options->heatmap);
    for (size_t game = 0; game < tournament->scheduled_games.count; game++) {
        const ScheduledGame scheduled = tournament->scheduled_games.items[game];
        standings_group(&run.arena.standings, game, grouping_of(options),
                        tournament->maze_choices.items[scheduled.maze_choice].name,
                        tournament->lambdamen.items[scheduled.lambdaman]->name);
    }
    jobs.progress = options->json ? print_records : NULL;
    jobs.progress_context = &run;
    run_with_progress(jobs, options);
    const int status = report_games(&run, jobs.count, options);
    arena_free(&run.arena);
    return status;
}

static bool fits(size_t entrants, size_t games) {
    const bool fitting = entrants <= MAX_ENTRANTS && entrants * games <= MAX_RESULTS;
    if (!fitting)
        refuse("a tournament may have at most %d entrants, and %d games in all", MAX_ENTRANTS, MAX_RESULTS);
    return fitting;
}

int arena_main(const Options *options) {
    Shard shard = {1, 1};
    if (options->heatmap && (options->json || options->report))
        return refuse("--heatmap cannot be used with --json or --report");
    if (options->by && grouping_of(options) == UNGROUPED)
        return refuse("--by takes maze or lambdaman, not '%s'", options->by);
    if (options->json && (options->by || options->details))
        return refuse("--by and --details shape the table, which --json does not print");
    if (options->behind && !options->worst)
        return refuse("--behind goes with --worst");
    if (options->report && (options->worst || options->definitions.count))
        return refuse("--report plays nothing, so it takes neither -D nor --worst; each result's \"args\" "
                      "opens its game");
    if (options->report)
        return options->json ? refuse("--report reads JSON, and prints a table") : merge_shards(options);
    if (options->shard && !parse_shard(options->shard, &shard))
        return refuse("--shard takes I/N, with I from 1 to N, not '%s'", options->shard);
    if (!fits(options->operands.count, (size_t)options->games))
        return EXIT_BAD_INPUT;
    Tournament *const tournament = open_tournament(options, false);
    if (!tournament)
        return EXIT_BAD_INPUT;
    int status = EXIT_BAD_INPUT;
    if (options->behind && tournament->entrants.count < 2)
        refuse("--behind needs at least two entrants");
    else if (fits(tournament->entrants.count, tournament->scheduled_games.count))
        status = play(tournament, shard, options);
    tournament_free(tournament);
    return status;
}
