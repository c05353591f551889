/* `tune`: searches for the best values of constants, confirms them, and says what each constant does. */
#include <math.h>
#include <string.h>

#include "arena/search.h"
#include "arena/tuning.h"
#include "asm/scope.h"
#include "base/interrupt.h"
#include "cli/games.h"

enum { DEFAULT_TUNING_GAMES = 6000, FEWEST_TUNING_GAMES = 100, PLOT_WIDTH = 16 };

/* The best and the worst value are picked from many, so their gap needs more than the usual two standard
 * errors. */
#define SURE_ERRORS 2.5
/* A gain is not worth a change to the source if it is below this cost, or so many standard errors. */
#define SLIGHT_EFFECT 0.002
#define SLIGHT_ERRORS 0.4
#define FULL_PLOT 0.06 /* the least effect that fills a plot */

typedef struct {
    const Options *options;
    Sweep sweep;   /* the names that have several values */
    Defines fixed; /* the others */
    Defines own;   /* the fixed ones, and then each of the sweep's with the source's value */
    Tuning tuning;
    Setting best;
    double points; /* that a good setting concedes, roughly */
    Text out;
} TuneRun;

static int by_value(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

static bool read_constants(TuneRun *run) {
    Sweep *const sweep = &run->sweep;
    if (!parse_sweep(sweep, run->options))
        return false;
    for (size_t i = 0; i < sweep->values.count;) {
        SweepValues *const values = &sweep->values.items[i];
        qsort(values->items, values->count, sizeof(int), by_value);
        if (values->count > 1) {
            i++;
            continue;
        }
        PUSH(run->fixed, sweep->defines.items[i]);
        free(values->items);
        REMOVE(sweep->defines, i);
        REMOVE(sweep->values, i);
    }
    if (!sweep->values.count)
        refuse("tune needs a constant with several values, as in -D FEAR=4..12");
    else if (sweep->values.count > MAX_TUNED)
        refuse("tune takes at most %d constants with several values", MAX_TUNED);
    return sweep->values.count && sweep->values.count <= MAX_TUNED;
}

/* Adds the value that the team's sources give the name. */
static void add_own_value(Defines *own, const Entrant *team, const char *name, Diagnostics *diagnostics) {
    for (size_t member = 0; member < team->files.count; member++) {
        const Program *const program = team->programs[member];
        for (const Symbol *symbol = program->symbols.items; symbol < LIST_END(program->symbols); symbol++) {
            if ((symbol->kind != SYMBOL_DEFINITION && symbol->kind != SYMBOL_SETTING) ||
                symbol->site != NO_SITE || symbol->value.kind != OPERAND_CONSTANT ||
                !same_name(token_of(symbol->local), token_of(name)))
                continue;
            const int value = symbol->value.value - (symbol->is_negative ? 256 : 0);
            const Define *const known = defines_find(own, token_of(name));
            if (known && known->value != value)
                report_error(diagnostics, span_place(program, symbol->span),
                             "'%s' is %d here and %d elsewhere, but tune gives it one value; rename one",
                             name, value, known->value);
            defines_set(own, token_of(name), value);
        }
    }
}

static bool find_own_values(TuneRun *run, const Entrant *team) {
    Diagnostics diagnostics = {0};
    run->own = defines_copy(&run->fixed);
    for (const Define *define = run->sweep.defines.items; define < LIST_END(run->sweep.defines); define++) {
        add_own_value(&run->own, team, define->name, &diagnostics);
        if (!defines_find(&run->own, token_of(define->name)))
            report_error(&diagnostics, (Place){.file = "-D"},
                         "the source has no one value of '%s' to beat; define it once, outside any macro",
                         define->name);
    }
    if (!diagnostics.errors) {
        Diagnostics again = {0}; /* its warnings have been shown */
        Entrant *const same = entrant_with(team, &run->own, &again);
        if (!same || entrant_hash(same) != entrant_hash(team))
            report_error(
                &diagnostics, (Place){.file = "-D"},
                "the source's own values, given with -D, make another program; define each name once");
        entrant_free(same);
        diagnostics_free(&again);
        report_unused_defines(&run->own, &diagnostics);
    }
    const bool valid = !diagnostics.errors;
    emit_diagnostics(&diagnostics);
    return valid;
}

static int own_value(const TuneRun *run, int constant) {
    return run->own.items[run->fixed.count + (size_t)constant].value;
}

/* The choice with the greatest effect if `sign` is 1, or the least if it is -1. */
static int extreme_choice(const Curves *curves, int constant, int sign) {
    int extreme = 0;
    for (int choice = 1; choice < curves->sizes[constant]; choice++)
        if (sign * cost_of_choice(curves, constant, choice) >
            sign * cost_of_choice(curves, constant, extreme))
            extreme = choice;
    return extreme;
}

static double excess_of(const Curves *curves, int constant, int choice) {
    return cost_of_choice(curves, constant, choice) -
           cost_of_choice(curves, constant, extreme_choice(curves, constant, -1));
}

static bool matters(const Curves *curves, int constant) {
    const int worst = extreme_choice(curves, constant, 1);
    return excess_of(curves, constant, worst) >
           SURE_ERRORS * error_between(curves, constant, worst, extreme_choice(curves, constant, -1));
}

static bool is_as_good(const Curves *curves, int constant, int choice) {
    const double error = error_between(curves, constant, choice, extreme_choice(curves, constant, -1));
    return excess_of(curves, constant, choice) < MAX(SLIGHT_EFFECT, SLIGHT_ERRORS * error);
}

/* The model's best may be a setting that was never played, and does not assemble. Returns null if none does.
 */
static Entrant *choose_setting(TuneRun *run) {
    const Tuning *const tuning = &run->tuning;
    const Curves *const curves = &tuning->curves;
    const Setting *const played = best_played_setting(tuning);
    if (!played)
        return NULL;
    run->best = best_setting(curves);
    for (int constant = 0; constant < curves->constants; constant++)
        for (int choice = 0; choice < curves->sizes[constant]; choice++)
            if (run->sweep.values.items[constant].items[choice] == own_value(run, constant) &&
                is_as_good(curves, constant, choice))
                run->best.choices[constant] = choice;
    Diagnostics ignored = {0};
    Entrant *entrant = has_fixed_games(tuning) ? NULL : setting_entrant(tuning, &run->best, &ignored);
    if (!entrant) {
        run->best = *played;
        entrant = setting_entrant(tuning, played, &ignored);
    }
    diagnostics_free(&ignored);
    return entrant;
}

static void format_constant(TuneRun *run, int constant, int name_width) {
    static const char levels[] = "_.-=#";
    const Curves *const curves = &run->tuning.curves;
    const SweepValues *const values = &run->sweep.values.items[constant];
    const int size = curves->sizes[constant];
    const int best = run->best.choices[constant];
    const int width = MIN(size, PLOT_WIDTH);
    const double spread = excess_of(curves, constant, extreme_choice(curves, constant, 1));
    char plot[PLOT_WIDTH + 1] = "";
    for (int column = 0; column < width; column++) {
        const double excess =
            excess_of(curves, constant, (int)lround((double)column * (size - 1) / (width - 1)));
        plot[column] = levels[lround(excess / MAX(spread, FULL_PLOT) * (double)(strlen(levels) - 1))];
    }
    text_printf(&run->out, "%-*s %6d %4d  %4d %-*s %-4d ", name_width,
                run->sweep.defines.items[constant].name, own_value(run, constant), values->items[best],
                values->items[0], PLOT_WIDTH, plot, values->items[size - 1]);
    if (!matters(curves, constant))
        text_add(&run->out, "no clear effect\n");
    else
        text_printf(&run->out, "up to %.0f%s\n", expm1(spread) * (run->points + run->tuning.offset),
                    size > 2 && (best == 0 || best == size - 1) ? "; at the edge" : "");
}

static const char *first_error(const Diagnostics *diagnostics) {
    const Diagnostic *item = diagnostics->list.items;
    while (item->severity != SEVERITY_ERROR)
        item++;
    return item->message;
}

static void format_search(TuneRun *run) {
    const Tuning *const tuning = &run->tuning;
    int width = (int)strlen("Constant");
    for (size_t i = 0; i < run->sweep.defines.count; i++)
        width = MAX(width, (int)strlen(run->sweep.defines.items[i].name));
    const size_t played = count_settings(tuning, true);
    const size_t skipped = count_settings(tuning, false);
    text_printf(&run->out, "Tried %zu setting%s in %zu games.", played, plural(played), tuning->played);
    if (skipped && tuning->first_errors.errors)
        text_printf(&run->out, " Skipped %zu that did not assemble; the first:\n  %s", skipped,
                    first_error(&tuning->first_errors));
    text_printf(&run->out, "\n%-*s Source Best  From %-*s To   Extra points\n", width, "Constant", PLOT_WIDTH,
                "_ best, # worst");
    for (int constant = 0; constant < tuning->curves.constants; constant++)
        format_constant(run, constant, width);
}

static void run_games(const void *context, Jobs jobs, size_t done, size_t total) {
    run_part_with_progress(jobs, context, done, total);
}

static void warn_of_asserts(TuneRun *run, Entrant *tuned) {
    bool has_asserts = false;
    for (size_t i = 0; i < tuned->files.count; i++)
        has_asserts |= tuned->programs[i]->asserts.count > 0;
    if (!has_asserts)
        return;
    const Tournament games = confirming_games(&run->tuning, (Entrants){&tuned, 1, 1});
    StopSpec stop = stop_spec(STOP_CATCH, 0);
    stop.event = EVENT_ASSERT;
    const StopSpecs stops = {&stop, 1, 1};
    Search search;
    run_with_progress(search_init(&search, &games, &stops), run->options);
    const size_t game = search_example(&search);
    if (game != SIZE_MAX) {
        const char *commands[] = {"run"};
        text_add(&run->out, "Warning: with these values an assert fails. This shows it:\n  ");
        format_scheduled_game_command(&run->out, run->options->invocation, &games, 0, game,
                                      &(Names){commands, 1, 1});
    } else if (interrupted) {
        text_add(&run->out, "Interrupted before the asserts were checked.\n");
    }
    search_free(&search);
}

enum { SOURCE, TUNED };

/* Returns whether there is a gain. In fixed games it is exact. */
static bool format_gain(TuneRun *run, const Standings *standings, const GameNumbers *games) {
    const bool is_exact = has_fixed_games(&run->tuning);
    const Estimate gain = estimate_gap(standings, games, SOURCE, TUNED, BY_POINTS);
    const bool has_gain = gain.mean > (is_exact ? 0 : gain.margin);
    StandingsRow *const rows = ranked_rows(standings, games, standings->names);
    const StandingsRow *const source = &rows[rows[0].entrant != SOURCE];
    const StandingsRow *const tuned = &rows[rows[0].entrant != TUNED];
    const double overruns[] = {source->totals[MEASURE_OVERRUNS] / MAX(source->totals[MEASURE_RUNS], 1),
                               tuned->totals[MEASURE_OVERRUNS] / MAX(tuned->totals[MEASURE_RUNS], 1)};
    text_printf(&run->out, "In %zu %s game%s, the source concedes %.0f points, and these values %.0f.\n",
                games->count, is_exact ? "fixed" : "fresh", plural(games->count),
                source->costs[BY_POINTS].mean, tuned->costs[BY_POINTS].mean);
    text_printf(&run->out, "The gain is %.0f", gain.mean);
    if (is_exact)
        text_add(&run->out, ". There are no other such games, so it may not hold elsewhere.\n");
    else if (games->count > 1)
        text_printf(&run->out, " +/- %.0f, with 95%% confidence.\n", gain.margin);
    else
        text_add(&run->out, ", but one game shows little.\n");
    if (!has_gain)
        text_add(&run->out,
                 gain.mean < -gain.margin
                     ? "That is a loss, so the source's values stay. The plots need more --games.\n"
                     : "That is no sure gain, so the source's values stay.\n");
    else if (overruns[TUNED] > overruns[SOURCE])
        text_printf(&run->out, "Warning: %.0f of %.0f runs now spend the budget, against %.0f of %.0f.\n",
                    tuned->totals[MEASURE_OVERRUNS], tuned->totals[MEASURE_RUNS],
                    source->totals[MEASURE_OVERRUNS], source->totals[MEASURE_RUNS]);
    free(rows);
    return has_gain;
}

static void format_defines(Text *out, const Defines *defines) {
    for (size_t i = 0; i < defines->count; i++) {
        text_add(out, i ? " -D " : "-D ");
        text_add_shell_word(out, bare_name(defines->items[i].name));
        text_printf(out, "=%d", defines->items[i].value);
    }
    text_add(out, "\n");
}

/* Plays the setting against the source, and ends the report. */
static int confirm(TuneRun *run, Entrant *tuned) {
    const Tuning *const tuning = &run->tuning;
    Entrant *pair[] = {[SOURCE] = tuning->tournament->entrants.items[0], [TUNED] = tuned};
    const Tournament part = confirming_games(tuning, (Entrants){pair, COUNT(pair), COUNT(pair)});
    Arena arena;
    Text notes = {0};
    const Jobs jobs = arena_init(&arena, &part, (Shard){1, 1}, false);
    run_part_with_progress(jobs, run->options, tuning->played, tuning->played + jobs.count);
    const GameNumbers games = counted_games(&arena.standings, &notes);
    int status = EXIT_SUCCESS;
    if (standings_first_abort(&arena.standings)) {
        status = refuse_abort(standings_first_abort(&arena.standings));
    } else if (!games.count && !interrupted) {
        emit(stderr, &notes);
        status = refuse("no game counts, so nothing was tuned");
    } else {
        const Estimate own = games.count ? estimate_gap(&arena.standings, &games, SOURCE, NOBODY, BY_POINTS)
                                         : (Estimate){tuning->offset, 0};
        run->points =
            own.mean -
            (games.count ? MAX(estimate_gap(&arena.standings, &games, SOURCE, TUNED, BY_POINTS).mean, 0) : 0);
        format_search(run);
        text_add(&run->out, interrupted
                                ? "Interrupted: these values are the best so far, and are not confirmed.\n"
                                : text_string(&notes));
        const bool is_kept = interrupted || format_gain(run, &arena.standings, &games);
        if (is_kept && !interrupted)
            warn_of_asserts(run, tuned);
        format_defines(&run->out, is_kept ? &tuned->defines : &run->own);
        emit(stdout, &run->out);
        status = interrupted ? EXIT_FINDINGS : EXIT_SUCCESS;
    }
    text_free(&notes);
    free(games.items);
    arena_free(&arena);
    return status;
}

static int tune(TuneRun *run) {
    Tuning *const tuning = &run->tuning;
    catch_interrupts();
    tuning_search(tuning);
    Entrant *const tuned = tuning->abort ? NULL : choose_setting(run);
    int status = EXIT_BAD_INPUT;
    if (tuning->abort) {
        refuse_abort(tuning->abort);
    } else if (tuned) {
        status = confirm(run, tuned);
    } else if (interrupted) {
        refuse("interrupted before any setting was judged");
        status = EXIT_FINDINGS;
    } else if (tuning->first_errors.errors) {
        emit_diagnostics(&tuning->first_errors);
        refuse("no setting that was tried assembles; those are the errors of the first");
    } else {
        refuse("too few --games to play a setting on every maze and player");
    }
    entrant_free(tuned);
    tuning_free(tuning);
    return status;
}

int tune_main(const Options *options) {
    if (options->games && options->games < FEWEST_TUNING_GAMES)
        return refuse("tune needs at least %d --games", FEWEST_TUNING_GAMES);
    TuningPlan plan = {0};
    TuneRun run = {.options = options};
    Options of_source = *options;
    Tournament *tournament = NULL;
    if (read_constants(&run)) {
        plan = plan_tuning(options->games ? (size_t)options->games : DEFAULT_TUNING_GAMES,
                           sweep_size(&run.sweep));
        of_source.defines = run.fixed;
        /* That is enough even if all but one pairing of a maze and a player only repeat. */
        const size_t pairings = MAX(options->mazes.count, 1) * MAX(options->lambdamen.count, 1);
        of_source.games = (int64_t)MIN((plan.batches * plan.games + plan.confirming) * pairings, MAX_RESULTS);
        tournament = open_tournament(&of_source, true);
    }
    if (tournament)
        tournament_drop_repeats(tournament);
    run.tuning = (Tuning){.tournament = tournament,
                          .sweep = &run.sweep,
                          .plan = plan,
                          .threads = (int)options->jobs,
                          .run = run_games,
                          .run_context = options};
    const int status =
        tournament && find_own_values(&run, tournament->entrants.items[0]) ? tune(&run) : EXIT_BAD_INPUT;
    if (tournament)
        tournament_free(tournament);
    defines_free(&run.own);
    defines_free(&run.fixed);
    sweep_free(&run.sweep);
    return status;
}
