/* `hunt` and `diff`. Standard output is a shell script: the command that opens what was found. */

#include <string.h>

#include "arena/coverage.h"
#include "base/interrupt.h"
#include "cli/games.h"
#include "command/table.h"
#include "console/command.h"
#include "console/interpreter.h"
#include "console/output.h"
#include "debug/stops.h"
#include "debug/values.h"

typedef struct {
    const Options *options;
    const Search *search;
    size_t game; /* that is shown */
} SearchReport;

static void format_command(Text *out, const SearchReport *report, size_t entrant, const Names *commands) {
    format_scheduled_game_command(out, report->options->invocation, report->search->tournament, entrant,
                                  report->game, commands);
}

/* Standard output holds only the command, so that a shell can add to it. */
static void print_hit(Text *summary, const SearchReport *report) {
    const SearchResult *const result = &report->search->results[report->game];
    Names commands = {0};
    Text text = {0};
    for (size_t i = 0; i < report->options->stops.count; i++)
        if (stop_has_ghost(&report->search->stops->items[i], result->ghosts))
            PUSH(commands, report->options->stops.items[i]);
    PUSH(commands, "run");
    text_printf(summary, "# The earliest hit is at %s. This opens it:\n",
                moment_name(result->moments[0]).text);
    emit(stderr, summary);
    format_command(&text, report, 0, &commands);
    emit(stdout, &text);
    free(commands.items);
}

static void print_difference(Text *out, const SearchReport *report) {
    const SearchResult *const result = &report->search->results[report->game];
    const Moment moment = result->moments[0];
    if (moment.ghost == NO_GHOST)
        text_printf(out,
                    "# Lambda-Man's program reads the ghosts' code; a built-in player would compare the "
                    "ghosts alone.\n# On tick %d, Lambda-Man",
                    moment.tick);
    else
        text_printf(out, "# On tick %d, ghost %d", moment.tick, moment.ghost);
    text_printf(out, " goes %s in the old version and %s in the new. These open each:\n",
                direction_names[result->moves[0]], direction_names[result->moves[1]]);
    for (size_t entrant = 0; entrant < 2; entrant++) {
        char *const jump = xformat("goto %s", moment_name(result->moments[entrant]).text);
        const char *commands[] = {jump, moment.ghost == NO_GHOST ? "info game" : "why"};
        format_command(out, report, entrant, &(Names){commands, COUNT(commands), COUNT(commands)});
        free(jump);
    }
    emit(stdout, out);
}

/* Finding nothing is a success only if there was a real game in which each stop could have fired. */
static int exit_status(const Coverage *coverage, const Names *stops) {
    if (coverage->abort)
        return refuse_abort(coverage->abort);
    if (interrupted)
        refuse("interrupted before every game was searched");
    if (coverage->hits || interrupted)
        return EXIT_FINDINGS;
    for (size_t i = 0; i < stops->count; i++)
        if (coverage->lacking_ghost[i] == coverage->searched + coverage->skipped)
            return refuse("no game has a ghost for '%s'", stops->items[i]);
    if (coverage->searched == coverage->never_started)
        return refuse("%s",
                      coverage->searched ? "Lambda-Man's program started in no game" : "no game has a ghost");
    return EXIT_SUCCESS;
}

static int run_search(const Tournament *tournament, const StopSpecs *stops, const Options *options) {
    static const char *const headlines[2][2] = {{"No move differs", "A move differs"}, {"No hit", "A hit"}};
    Search search;
    Text text = {0};
    run_with_progress(search_init(&search, tournament, stops), options);
    const SearchReport report = {options, &search, search_example(&search)};
    Coverage coverage = coverage_of(&search);
    text_printf(&text, "# %s in ", headlines[stops != NULL][coverage.hits > 0]);
    if (coverage.hits)
        text_printf(&text, "%zu of ", coverage.hits);
    text_printf(&text, "%zu game%s.\n", coverage.searched, plural(coverage.searched));
    coverage_format(&text, &coverage, &options->stops);
    if (coverage.hits && stops)
        print_hit(&text, &report);
    else if (coverage.hits)
        print_difference(&text, &report);
    else if (coverage.searched)
        emit(stdout, &text);
    text_free(&text);
    const int status = exit_status(&coverage, &options->stops);
    coverage_free(&coverage);
    search_free(&search);
    return status;
}

static bool set_stop(Console *console, const char *line) {
    const char *arguments = line;
    const Command *const command = command_find(console->commands, &arguments, &console->error);
    if (command && !(command->flags & SETS_STOP))
        return reject(console, "--stop takes a break, watch or catch command, not '%s'.", command->name);
    if (!command || !console_execute(console, line))
        return false;
    const KeptValues *const kept = session_kept_values(console->session);
    return !kept->named.count || reject(console, "There is no $%s in a hunt.", kept->named.items[0].name);
}

/* A stop must mean what it will at the prompt, where a hit is opened, so a console parses it. Its game has
 * every ghost, because a stop may be for one that only some games have. */
static int hunt(const Tournament *tournament, const Options *options) {
    const Entrant *const team = tournament->entrants.items[0];
    Diagnostics none = {0};
    Match match = {.maze = checked(maze_open("random:41x41:0:256", false, &none)),
                   .lambdaman = checked(lambdaman_open("none", &none))};
    match.setup = (Setup){.maze = match.maze,
                          .programs = (const Program *const *)team->programs,
                          .program_count = (int)team->files.count,
                          .slowdown = 1,
                          .until = NEVER};
    memcpy(match.programs, team->programs, sizeof match.programs);
    Console *const console = console_new(session_new(&match, BORROWS_MATCH, 0), command_table, (FrontEnd){0});
    bool valid = true;
    for (size_t i = 0; i < options->stops.count && valid; i++)
        valid = set_stop(console, options->stops.items[i]);
    StopSpecs specs = {0}; /* borrowed from the session */
    for (size_t i = 0; i < session_stops(console->session)->list.count; i++)
        PUSH(specs, session_stops(console->session)->list.items[i]->spec);
    const int status =
        valid ? run_search(tournament, &specs, options) : refuse("%s", text_string(&console->error));
    free(specs.items);
    console_free(console);
    lambdaman_free(match.lambdaman);
    maze_free(match.maze);
    return status;
}

static int open_and_search(const Options *options, bool hunting) {
    Tournament *const tournament = open_tournament(options, hunting);
    if (!tournament)
        return EXIT_BAD_INPUT;
    const int status = hunting ? hunt(tournament, options) : run_search(tournament, NULL, options);
    tournament_free(tournament);
    return status;
}

int hunt_main(const Options *options) {
    if (!options->stops.count)
        return refuse("hunt needs a stop, such as --stop 'catch budget'");
    return open_and_search(options, true);
}

int diff_main(const Options *options) {
    return open_and_search(options, false);
}
