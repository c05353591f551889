/* `test`: the checks, watched games and scripts, as one report. */
#include <inttypes.h>

#include "arena/coverage.h"
#include "base/interrupt.h"
#include "cli/findings.h"
#include "cli/games.h"
#include "cli/scripts.h"
#include "cli/step_report.h"
#include "game/trace.h"
#include "testing/ranking.h"
#include "testing/scorecard.h"
#include "testing/verdict.h"

enum { MOST_DRAWN = 2, WIDEST_DRAWN = 31, TALLEST_DRAWN = 15 };

typedef struct {
    const Options *options;
    const Tournament *tournament;
    Text out;
    size_t warnings, drawn;
} TestReport;

/* Nobody moves until a tick ends, so the maze at any moment of it is as the tick before left it. */
static void draw_example(TestReport *report, const Example *example) {
    Match match;
    scheduled_game_open(&match, report->tournament, 0, example->game);
    text_printf(&report->out, "The smallest example has %d ghost%s, on %d by %d, at %s:\n", example->ghosts,
                plural((uint64_t)example->ghosts), match.maze->width, match.maze->height,
                moment_name(example->moment).text);
    if (match.maze->width <= WIDEST_DRAWN && match.maze->height <= TALLEST_DRAWN) {
        Game *const game = play_up_to(&match, example->moment.tick);
        Text maze = {0};
        format_maze(&maze, game, example->moment.ghost);
        for (const char *row = maze.bytes; *row; row += match.maze->width + 1)
            text_printf(&report->out, "    %.*s\n", match.maze->width, row);
        text_free(&maze);
        free(game);
    }
    scheduled_game_close(&match, report->tournament, example->game);
}

static void add_json(TestReport *report, const Diagnostic *item, const Evidence *evidence,
                     const Names *commands) {
    json_t *const object = json_of_diagnostic(item);
    if (evidence) {
        Lines arguments = scheduled_game_arguments(report->tournament, 0, evidence->example->game, commands);
        json_object_set_new(object, "args", json_words(&arguments));
        lines_clear(&arguments);
    }
    if (evidence && evidence->trial.edit)
        json_object_set_new(object, "edit", json_text(evidence->trial.edit));
    if (evidence && evidence->is_guess)
        json_object_set_new(object, "guess", json_true());
    if (evidence && evidence->times) {
        json_object_set_new(object, "times", json_integer((json_int_t)evidence->times));
        json_object_set_new(object, "games", json_integer((json_int_t)evidence->games));
    }
    json_add_line(&report->out, object);
}

static void add_mend(Text *out, const Evidence *evidence) {
    if (evidence->trial.edit)
        text_printf(out,
                    "  Try '%s' here. In %zu runs that were not used to find that edit, the fault falls from "
                    "%.0f%% to %.0f%%.\n",
                    evidence->trial.edit, evidence->trial.runs, 100 * evidence->trial.rate_before,
                    100 * evidence->trial.rate_after);
    else if (evidence->is_guess)
        text_printf(out, "  %s, so the line is a guess.\n",
                    evidence->were_edits_tried ? "No edit that was tried cures it without harm"
                                               : "Too few runs show it to try edits");
}

/* The first few warnings get a picture of their smallest example. The rest get only the command that opens
 * it. */
static void add_finding(TestReport *report, const Diagnostic *item, const Evidence *evidence) {
    char *const jump = xformat("goto %s", evidence ? moment_name(evidence->example->moment).text : "");
    const char *lines[] = {jump, evidence ? evidence->question : ""};
    const Names commands = {lines, COUNT(lines), COUNT(lines)};
    if (report->options->json)
        add_json(report, item, evidence, &commands);
    else
        diagnostic_format(item, &report->out);
    if (evidence && !report->options->json) {
        add_mend(&report->out, evidence);
        text_add(&report->out, "  ");
        if (evidence->times)
            text_printf(&report->out, "Seen %" PRIu64 " time%s, in %" PRIu64 " game%s. ", evidence->times,
                        plural(evidence->times), evidence->games, plural(evidence->games));
        if (item->severity == SEVERITY_WARNING && report->drawn++ < MOST_DRAWN)
            draw_example(report, evidence->example);
        else
            text_add(&report->out, "This opens the smallest example:\n");
        text_add(&report->out, "  ");
        format_scheduled_game_command(&report->out, report->options->invocation, report->tournament, 0,
                                      evidence->example->game, &commands);
    }
    report->warnings += item->severity == SEVERITY_WARNING;
    free(jump);
}

static void add_verdict(TestReport *report, const Program *program, const ObservedProgram *observed) {
    Verdict verdict = judge_program(program, observed, (int)report->options->jobs);
    if (!report->options->json)
        fold_findings(&verdict);
    const size_t folded =
        report->options->notes || report->options->json ? 0 : fold_notes(&verdict.diagnostics);
    for (size_t i = 0; i < verdict.diagnostics.list.count; i++) {
        const Diagnostic *const item = &verdict.diagnostics.list.items[i];
        add_finding(report, item, item->tag ? &verdict.evidence.items[item->tag - 1] : NULL);
    }
    format_folded(&report->out, program->source->name, folded);
    verdict_free(&verdict);
}

/* Returns false if a script could not be read. */
static bool add_scripts(TestReport *report, Text *summary) {
    const size_t count = report->options->operands.count - 1;
    Diagnostics diagnostics = {0};
    size_t passed = 0;
    for (size_t i = 0; i < count && !interrupted; i++)
        passed += run_test_script(report->options, report->tournament, report->options->operands.items[i + 1],
                                  &diagnostics);
    for (size_t i = 0; i < diagnostics.list.count; i++)
        add_finding(report, &diagnostics.list.items[i], NULL);
    if (count)
        text_printf(summary, "# %zu of %zu script%s passed.\n", passed, count, plural(count));
    const bool readable = !diagnostics.errors;
    diagnostics_free(&diagnostics);
    return readable;
}

/* With JSON, all but the findings goes to standard error. */
static int report_all(const Observation *observation, const Options *options) {
    const Tournament *const tournament = observation->search.tournament;
    const Entrant *const team = tournament->entrants.items[0];
    TestReport report = {.options = options, .tournament = tournament};
    Coverage coverage = coverage_of(&observation->search);
    Text summary = {0};
    bool all_ran = true;
    for (size_t i = 0; i < team->files.count; i++)
        if (entrant_is_first_use(team, i)) {
            add_verdict(&report, team->programs[i], &observation->programs[i]);
            text_add(&summary, summary.length || (report.out.length && !options->json) ? "\n" : "");
            all_ran &= observation->programs[i].tally.runs > 0;
            format_scorecard(&summary, &observation->programs[i].tally,
                             temper_of(&observation->programs[i].samples), team->programs[i]);
            format_step_report(&summary, options, tournament, (int)i, &observation->programs[i].tally);
        }
    const size_t games = coverage.searched + coverage.repeated;
    text_printf(&summary, "\n# Watched %zu game%s.", games, plural(games));
    if (coverage.cut)
        text_printf(&summary, " %zu ended early; --until sets how long they last.", coverage.cut);
    text_add(&summary, "\n");
    if (games && !observation->fruit_games)
        text_add(&summary, "# None lasted until the fruit came.\n");
    coverage.cut = coverage.repeated = 0;
    coverage_format(&summary, &coverage, NULL);
    const bool readable = add_scripts(&report, &summary);
    text_printf(&summary, "# %zu warning%s.\n", report.warnings, plural(report.warnings));
    emit(stdout, &report.out);
    fflush(stdout);
    emit(options->json ? stderr : stdout, &summary);
    int status = report.warnings || interrupted ? EXIT_FINDINGS : EXIT_SUCCESS;
    if (coverage.abort)
        status = refuse_abort(coverage.abort);
    else if (interrupted)
        refuse("interrupted before the test was done");
    else if (coverage.searched == coverage.never_started)
        status = refuse("%s", coverage.searched ? "Lambda-Man's program started in no game"
                                                : "no game has a ghost");
    else if (!all_ran)
        status = refuse("a program never ran, so it was not tested");
    coverage_free(&coverage);
    return readable ? status : EXIT_BAD_INPUT;
}

int test_main(const Options *options) {
    Tournament *const tournament = open_tournament(options, true);
    if (!tournament)
        return EXIT_BAD_INPUT;
    Observation observation;
    run_with_progress(observation_init(&observation, tournament), options);
    observation_finish(&observation);
    const int status = report_all(&observation, options);
    observation_free(&observation);
    tournament_free(tournament);
    return status;
}
