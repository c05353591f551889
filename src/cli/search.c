/* `hunt` and `diff`. Standard output is a shell script: the command that opens what was found. */
#include "arena/search.h"
#include "base/interrupt.h"
#include "cli/games.h"

static void format_command(Text *out, const Options *options, const Search *search, size_t entrant,
                           const Names *commands) {
    const Arguments arguments = fixture_arguments(search->tournament, entrant, search->best.game, commands);
    text_add_shell_word(out, options->invocation);
    for (size_t i = 0; i < arguments.count; i++) {
        text_add(out, " ");
        text_add_shell_word(out, arguments.items[i]);
        free(arguments.items[i]);
    }
    text_add(out, "\n");
    free(arguments.items);
}

static void format_hit(Text *out, const Options *options, const Search *search) {
    Names commands = {0};
    for (size_t i = 0; i < search->stops->count; i++)
        PUSH(commands, search->stops->items[i]);
    PUSH(commands, "run");
    fprintf(stderr, "The earliest hit is at %s. This opens it:\n", moment_name(search->best.moments[0]).text);
    format_command(out, options, search, 0, &commands);
    free(commands.items);
}

static void format_difference(Text *out, const Options *options, const Search *search) {
    const Find *const find = &search->best;
    text_printf(out,
                "# On tick %d, ghost %d goes %s in the old version and %s in the new. These open each:\n",
                find->moments[0].tick, find->moments[0].ghost, direction_names[find->moves[0]],
                direction_names[find->moves[1]]);
    for (size_t entrant = 0; entrant < 2; entrant++) {
        char *const jump = xformat("goto %s", moment_name(find->moments[entrant]).text);
        const char *commands[] = {jump, "why"};
        format_command(out, options, search, entrant, &(Names){commands, COUNT(commands), COUNT(commands)});
        free(jump);
    }
}

static int run_search(const Tournament *tournament, const Names *stops, const Options *options) {
    const size_t games = tournament->fixtures.count;
    Search search;
    Text text = {0};
    if (stops && !search_accepts(tournament, stops, &text))
        return refuse_with(&text);
    run_with_progress(search_init(&search, tournament, stops), options);
    if (search.found)
        (stops ? format_hit : format_difference)(&text, options, &search);
    else if (!interrupted && !search.aborted)
        text_printf(&text, "# %s in %zu game%s.\n", stops ? "No hit" : "No move differs", games,
                    plural(games));
    emit(stdout, &text);
    if (search.aborted)
        return refuse("some games were cut short: Lambda-Man's program passed the limit on memory");
    if (interrupted)
        refuse("interrupted before every game was searched");
    return search.found || interrupted ? EXIT_FINDINGS : EXIT_SUCCESS;
}

static int open_and_search(const Options *options, const Names *stops) {
    Tournament *const tournament = open_tournament(options, stops != NULL);
    if (!tournament)
        return EXIT_BAD_INPUT;
    const int status = run_search(tournament, stops, options);
    tournament_free(tournament);
    return status;
}

int hunt_main(const Options *options) {
    return options->stops.count ? open_and_search(options, &options->stops)
                                : refuse("hunt needs a stop, such as --stop 'catch budget'");
}

int diff_main(const Options *options) {
    return open_and_search(options, NULL);
}
