#include "arena/tournament.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "game/generate.h"

static const char *const usual_mazes[] = {"random:23x21", "random:17x15", "random:31x25", "random:27x17",
                                          DEFAULT_MAZE};

static bool lacks_seed(const char *name) {
    return is_random_maze(name) && strchr(name, ':') == strrchr(name, ':');
}

static char *maze_name(const Venue *venue, int64_t seed) {
    return venue->maze ? xstrdup(venue->name) : xformat("%s:%" PRId64, venue->name, seed);
}

static void open_venue(Tournament *tournament, const char *name, bool needs_lambdaman,
                       Diagnostics *diagnostics) {
    Venue venue = {name, NULL};
    char *const sample = lacks_seed(name) ? maze_name(&venue, 0) : xstrdup(name);
    Maze *const maze = maze_open(sample, needs_lambdaman, diagnostics);
    if (lacks_seed(name))
        maze_free(maze);
    else
        venue.maze = maze;
    PUSH(tournament->venues, venue);
    free(sample);
}

static bool heeds_seed(const Tournament *tournament, Fixture fixture) {
    const BuiltinPlayer *const builtin = tournament->lambdamen.items[fixture.lambdaman]->builtin;
    return !tournament->venues.items[fixture.venue].maze || (builtin && builtin->seeded);
}

/* Rounds after the first leave out the games that no seed changes, which would only repeat. The later seeds
 * are scattered, so that tournaments with neighbouring seeds share no game. */
static void schedule(Tournament *tournament) {
    const size_t round_size = tournament->venues.count * tournament->lambdamen.count;
    bool varies = false;
    for (size_t slot = 0; slot < round_size; slot++)
        varies |= heeds_seed(tournament, (Fixture){(int)(slot % tournament->venues.count),
                                                   (int)(slot / tournament->venues.count), 0});
    const size_t usual = varies ? MAX(USUAL_GAMES, round_size) : round_size;
    const size_t games = tournament->plan.games ? (size_t)tournament->plan.games : usual;
    for (size_t slot = 0; tournament->fixtures.count < games && round_size; slot++) {
        const size_t round = slot / round_size;
        Random random = random_stream((uint64_t)tournament->plan.seed, round);
        const Fixture fixture = {(int)(slot % tournament->venues.count),
                                 (int)(slot % round_size / tournament->venues.count),
                                 round ? (int64_t)(random_next(&random) >> 24) : tournament->plan.seed};
        if (round == 0 || !varies || heeds_seed(tournament, fixture))
            PUSH(tournament->fixtures, fixture);
    }
}

Tournament *tournament_open(const Plan *plan, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Tournament *const tournament = xcalloc(1, sizeof *tournament);
    bool needs_lambdaman = false;
    tournament->plan = *plan;
    for (size_t i = 0; i < MAX(plan->lambdamen.count, 1); i++) {
        const char *const name = plan->lambdamen.count ? plan->lambdamen.items[i] : DEFAULT_LAMBDAMAN;
        if (strcmp(name, "keys") == 0)
            report_error(diagnostics, (Place){.file = name}, "this player needs the debugger's screen");
        PUSH(tournament->lambdamen, lambdaman_open(name, diagnostics));
        needs_lambdaman |= strcmp(name, "none") != 0;
    }
    for (size_t i = 0; i < (plan->mazes.count ? plan->mazes.count : COUNT(usual_mazes)); i++)
        open_venue(tournament, plan->mazes.count ? plan->mazes.items[i] : usual_mazes[i], needs_lambdaman,
                   diagnostics);
    if (diagnostics->errors == errors)
        schedule(tournament);
    return tournament;
}

/* A file whose own name has a comma is one ghost. */
void tournament_enter(Tournament *tournament, const char *const *names, size_t count,
                      Diagnostics *diagnostics) {
    Entrant *const entrant = xcalloc(1, sizeof *entrant);
    entrant->name = names[0];
    for (size_t i = 0; i < count; i++) {
        const char *const separators = access(names[i], F_OK) == 0 ? "" : ",";
        for (const char *rest = names[i]; rest; rest = *rest ? rest + 1 : NULL) {
            PUSH(entrant->files, xstrndup(rest, strcspn(rest, separators)));
            rest += strcspn(rest, separators);
        }
    }
    if (entrant->files.count > MAX_GHOSTS)
        report_error(diagnostics, (Place){.file = names[0]}, "a team may have at most %d ghosts", MAX_GHOSTS);
    else
        open_ghosts(entrant->programs, (const char *const *)entrant->files.items, (int)entrant->files.count,
                    diagnostics);
    PUSH(tournament->entrants, entrant);
}

void tournament_free(Tournament *tournament) {
    for (size_t i = 0; i < tournament->entrants.count; i++) {
        Entrant *const entrant = tournament->entrants.items[i];
        free_ghosts(entrant->programs, NULL);
        for (size_t file = 0; file < entrant->files.count; file++)
            free(entrant->files.items[file]);
        free(entrant->files.items);
        free(entrant);
    }
    for (size_t i = 0; i < tournament->venues.count; i++)
        maze_free(tournament->venues.items[i].maze);
    for (size_t i = 0; i < tournament->lambdamen.count; i++)
        lambdaman_free(tournament->lambdamen.items[i]);
    free(tournament->entrants.items);
    free(tournament->venues.items);
    free(tournament->lambdamen.items);
    free(tournament->fixtures.items);
    free(tournament);
}

uint64_t tournament_hash(const Tournament *tournament) {
    const Plan *const plan = &tournament->plan;
    Text all = {0};
    text_printf(&all, "%" PRId64 " %" PRId64 " %" PRId64 " %zu", plan->seed, plan->slowdown, plan->until,
                tournament->fixtures.count);
    for (size_t i = 0; i < tournament->entrants.count; i++)
        for (size_t file = 0; file < tournament->entrants.items[i]->files.count; file++)
            text_printf(&all, " ghost %zu %" PRIx64, i,
                        tournament->entrants.items[i]->programs[file]->source->hash);
    for (size_t i = 0; i < tournament->venues.count; i++) {
        const Venue *const venue = &tournament->venues.items[i];
        text_printf(&all, " maze %s %" PRIx64, venue->maze ? "" : venue->name,
                    venue->maze ? venue->maze->source->hash : 0);
    }
    for (size_t i = 0; i < tournament->lambdamen.count; i++) {
        const Lambdaman *const lambdaman = tournament->lambdamen.items[i];
        text_printf(&all, " lambdaman %s %" PRIx64, lambdaman->builtin ? lambdaman->name : "",
                    lambdaman->hash);
    }
    const uint64_t hash = hash_bytes(HASH_START, all.bytes, all.length);
    text_free(&all);
    return hash;
}

void fixture_open(Match *match, const Tournament *tournament, size_t entrant, size_t game) {
    const Fixture fixture = tournament->fixtures.items[game];
    const Venue *const venue = &tournament->venues.items[fixture.venue];
    const Entrant *const team = tournament->entrants.items[entrant];
    *match = (Match){.maze = venue->maze,
                     .lambdaman = tournament->lambdamen.items[fixture.lambdaman],
                     .seed = fixture.seed};
    if (!match->maze) {
        char *const name = maze_name(venue, fixture.seed);
        Diagnostics none = {0}; /* its size has been tried, and every seed gives a maze */
        match->maze = checked(maze_open(name, true, &none));
        free(name);
    }
    memcpy(match->programs, team->programs, sizeof match->programs);
    match->setup = (Setup){match->maze,
                           (const Program *const *)match->programs,
                           (int)team->files.count,
                           !lambdaman_is(match->lambdaman, "none"),
                           (int)tournament->plan.slowdown,
                           (int)tournament->plan.until};
}

void fixture_close(Match *match, const Tournament *tournament, size_t game) {
    if (!tournament->venues.items[tournament->fixtures.items[game].venue].maze)
        maze_free(match->maze);
}

static void add_option(Arguments *arguments, const char *option, char *value) {
    PUSH(*arguments, xstrdup(option));
    PUSH(*arguments, value);
}

Arguments fixture_arguments(const Tournament *tournament, size_t entrant, size_t game,
                            const Names *commands) {
    const Fixture fixture = tournament->fixtures.items[game];
    const Entrant *const team = tournament->entrants.items[entrant];
    Arguments arguments = {0};
    add_option(&arguments, "--maze", maze_name(&tournament->venues.items[fixture.venue], fixture.seed));
    add_option(&arguments, "--lambdaman", xstrdup(tournament->lambdamen.items[fixture.lambdaman]->name));
    add_option(&arguments, "--seed", xformat("%" PRId64, fixture.seed));
    if (tournament->plan.slowdown != 1)
        add_option(&arguments, "--ghost-slowdown", xformat("%" PRId64, tournament->plan.slowdown));
    if (tournament->plan.until != NEVER)
        add_option(&arguments, "--until", xformat("%" PRId64, tournament->plan.until));
    for (size_t i = 0; commands && i < commands->count; i++)
        add_option(&arguments, "-ex", xstrdup(commands->items[i]));
    for (size_t i = 0; i < team->files.count; i++)
        PUSH(arguments, xformat("%s%s", *team->files.items[i] == '-' ? "./" : "", team->files.items[i]));
    return arguments;
}
