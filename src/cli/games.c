#include "cli/games.h"

#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/interrupt.h"

bool parse_sweep(Sweep *sweep, const Options *options) {
    Text error = {0};
    for (size_t i = 0; i < options->definitions.count; i++)
        if (!sweep_parse(sweep, options->definitions.items[i], &error)) {
            refuse("-D %s: %s", options->definitions.items[i], text_string(&error));
            text_free(&error);
            return false;
        }
    return true;
}

/* Outside the arena, each name has one value. */
static bool read_sweep(Sweep *sweep, const Options *options) {
    sweep->defines = defines_copy(&options->defines);
    for (size_t i = 0; i < sweep->defines.count; i++) {
        PUSH(sweep->values, (SweepValues){0});
        PUSH(sweep->values.items[i], sweep->defines.items[i].value);
    }
    if (options->subcommand == ARENA && !parse_sweep(sweep, options))
        return false;
    if (sweep_size(sweep) > MAX_COMBINATIONS)
        refuse("a sweep may have at most %d combinations", MAX_COMBINATIONS);
    return sweep_size(sweep) <= MAX_COMBINATIONS;
}

static Purpose purpose_of(SubcommandId subcommand) {
    if (subcommand == TEST)
        return FOR_TESTING;
    return subcommand == ARENA || subcommand == TUNE ? FOR_RANKING : FOR_SEARCHING;
}

Tournament *open_tournament(const Options *options, bool one_team) {
    const TournamentPlan plan = {.mazes = options->mazes,
                                 .lambdamen = options->lambdamen,
                                 .seed = options->seed,
                                 .slowdown = options->slowdown,
                                 .until = options->until,
                                 .games = options->games,
                                 .purpose = purpose_of(options->subcommand)};
    Sweep sweep = {0};
    if (!read_sweep(&sweep, options)) {
        sweep_free(&sweep);
        return NULL;
    }
    const size_t count = options->subcommand == TEST ? 1 : options->operands.count; /* the rest are scripts */
    const size_t team_size = one_team ? count : 1;
    Diagnostics diagnostics = {0};
    Tournament *const tournament = tournament_open(&plan, &diagnostics);
    for (size_t i = 0; i < count; i += team_size)
        entrants_add(&tournament->entrants, &options->operands.items[i], team_size, &sweep, &diagnostics);
    if (tournament->entrants.count <= MAX_ENTRANTS)
        report_unused_defines(&sweep.defines, &diagnostics);
    if (tournament->entrants.count <= MAX_ENTRANTS && !diagnostics.errors)
        sweep_report_ineffective(&sweep, &diagnostics);
    if (options->subcommand != TEST && !diagnostics.errors)
        tournament_warn_of_idle_members(tournament, &diagnostics);
    sweep_free(&sweep);
    const bool valid = diagnostics.errors == 0;
    emit_diagnostics(&diagnostics);
    if (valid)
        return tournament;
    tournament_free(tournament);
    return NULL;
}

int refuse_abort(const PlayerFailure *failure) {
    return refuse("%s, on %s: %s. No more games were played.", failure->lambdaman, failure->maze,
                  failure->first);
}

static void clear_progress(void) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%40s\r", "");
}

typedef struct {
    const Jobs *jobs;
    size_t done_before, total;
} Progress;

static void show_progress(void *context, size_t done) {
    const Progress *const progress = context;
    if (progress->jobs->progress) {
        clear_progress();
        progress->jobs->progress(progress->jobs->progress_context, done);
    }
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%zu of %zu games", progress->done_before + done, progress->total);
}

void run_with_progress(Jobs jobs, const Options *options) {
    run_part_with_progress(jobs, options, 0, jobs.count);
}

void run_part_with_progress(Jobs jobs, const Options *options, size_t done_before, size_t total) {
    Progress progress = {&jobs, done_before, total};
    Jobs shown = jobs;
    shown.threads = (int)options->jobs;
    shown.progress = show_progress;
    shown.progress_context = &progress;
    if (done_before)
        show_progress(&progress, 0);
#ifdef M_TOP_PAD
    /* Otherwise each game would give its memory back to the system, and the next would fault it in again. */
    mallopt(M_TOP_PAD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
#endif
    catch_interrupts();
    run_jobs(&shown);
    clear_progress();
}
