/* The entrants, and the list of games that each of them faces. Once open, a Tournament is read-only, so
 * threads share it. It owns what it loads and borrows the names; tournament_free() releases it. */
#pragma once

#include "arena/entrants.h"

enum { USUAL_GAMES = 200, LARGE_MAZE_TICKS = 40000, MAX_RESULTS = 1000000 };

typedef enum { FOR_RANKING, FOR_SEARCHING, FOR_TESTING } Purpose;

typedef struct {
    Names mazes, lambdamen; /* either may be empty, for the usual set */
    int64_t seed, slowdown, until;
    int64_t games;   /* or 0 */
    Purpose purpose; /* which chooses the usual set */
} Plan;

typedef struct {
    const char *name;
    Maze *maze; /* null for random:WxH, which is another maze for each seed */
    int ghosts; /* for that, or USUAL_GHOSTS */
    int until;
    int ghost_count; /* that its maze has, whatever the seed */
} Venue;

typedef struct {
    int venue, lambdaman;
    int64_t seed;
} Fixture;

typedef struct {
    Plan plan;
    Entrants entrants;
    LIST(Venue) venues;
    LIST(Lambdaman *) lambdamen;
    LIST(Fixture) fixtures;
} Tournament;

/* Errors go to the diagnostics, and the caller must not play a tournament that had any. */
Tournament *tournament_open(const Plan *plan, Diagnostics *diagnostics);
void tournament_free(Tournament *tournament);
/* Warns of each member of a team for which no game has a ghost. */
void tournament_warn_of_idle_members(const Tournament *tournament, Diagnostics *diagnostics);
/* Differs between tournaments whose games differ, wherever their files are kept. */
uint64_t tournament_hash(const Tournament *tournament);

/* With the seed, if it lacks one. The caller frees it. */
char *maze_name(const Venue *venue, int64_t seed);
/* The match borrows from the tournament; release it with fixture_close(). */
void fixture_open(Match *match, const Tournament *tournament, size_t entrant, size_t game);
void fixture_close(Match *match, const Tournament *tournament, size_t game);

/* The arguments that open a game in the debugger, with `commands` to run. The caller calls lines_clear(). */
Lines fixture_arguments(const Tournament *tournament, size_t entrant, size_t game, const Names *commands);
/* Adds a line of shell: the program, and those arguments. */
void format_fixture_command(Text *out, const char *invocation, const Tournament *tournament, size_t entrant,
                            size_t game, const Names *commands);

static inline int fixture_ghost_count(const Tournament *tournament, size_t game) {
    return tournament->venues.items[tournament->fixtures.items[game].venue].ghost_count;
}
