#include "cli/step_report.h"

#include "analysis/profile.h"
#include "testing/worse_run.h"

/* The maze follows the command, as a here-document, so that the two can be pasted together. */
static void format_worse_run(Text *out, const Options *options, const Tournament *tournament,
                             const WorseRun *worse) {
    char *const jump = xformat("goto %s", moment_name(worse->end).text);
    const char *lines[] = {jump, "info profile run"};
    text_printf(out, "With the walls and the starts moved, a run %s %d steps:\n  ",
                worse->end.step == BUDGET ? "spends the whole budget of" : "takes", worse->end.step);
    format_shell_command(out, options->invocation,
                         game_arguments(tournament, 0, "/dev/fd/3", WORSE_RUN_PLAYER, 0,
                                        &(Names){lines, COUNT(lines), COUNT(lines)}));
    text_printf(out, " 3<<'END'\n%sEND\n", worse->maze);
    free(jump);
}

/* A user who names the mazes wants only those. A program that stays under half its budget is in no danger. */
void format_step_report(Text *out, const Options *options, const Tournament *tournament, int program,
                        const Tally *tally) {
    const Example *const worst = &tally->dearest[0];
    if (!tally->runs)
        return;
    char *const jump = xformat("goto %s", moment_name(worst->moment).text);
    const char *lines[] = {jump, "info profile run"};
    text_printf(out, "It has %d of %d instructions. Steps a run: typically %d, at worst %d of %d:\n  ",
                tournament->entrants.items[0]->programs[program]->length, MAX_INSTRUCTIONS,
                median_steps(tally->lengths), worst->moment.step, BUDGET);
    format_scheduled_game_command(out, options->invocation, tournament, 0, worst->game,
                                  &(Names){lines, COUNT(lines), COUNT(lines)});
    free(jump);
    if (options->mazes.count || worst->moment.step < BUDGET / 2 || worst->moment.step == BUDGET)
        return;
    const WorseRun worse = find_worse_run(tournament, program, tally, (int)options->jobs);
    if (worse.end.step > worst->moment.step)
        format_worse_run(out, options, tournament, &worse);
    else
        text_printf(out, "No longer run was found in %d altered mazes.\n", worse.tries);
    free(worse.maze);
}
