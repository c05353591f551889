/* A game as the command line names it, and all that is loaded for it.
 * A Match owns what it loads, and match_free() releases it. It borrows nothing from its options. */
#pragma once

#include "lambdaman/players.h"
#include "match/ghosts.h"

#define DEFAULT_MAZE (BUNDLED_PREFIX "arcade")
#define DEFAULT_GHOST (BUNDLED_PREFIX "brilliant")
#define DEFAULT_LAMBDAMAN "cautious"

typedef LIST(const char *) Names;

typedef struct {
    const char *maze, *lambdaman;
    const char *const *ghosts;
    int ghost_count;
    int64_t seed, slowdown, until;
    Defines defines;
    bool is_lenient; /* for a saved session: an unused -D is no error; see AssemblyOptions too */
} MatchOptions;

#define DEFAULT_MATCH_OPTIONS \
    ((MatchOptions){.maze = DEFAULT_MAZE, .lambdaman = DEFAULT_LAMBDAMAN, .slowdown = 1, .until = NEVER})

typedef struct {
    Maze *maze;
    Lambdaman *lambdaman;
    Program *programs[MAX_GHOSTS];
    Setup setup;
    int64_t seed;
} Match;

/* Returns null after reporting the errors of every file. */
Match *match_open(const MatchOptions *options, Diagnostics *diagnostics);
/* The same, but a maze with no ghost is an error. */
Match *match_open_for_debugging(const MatchOptions *options, Diagnostics *diagnostics);
/* A match with the ghosts' files read again. It shares all else with the old one. */
Match *match_reassemble(const Match *old, Diagnostics *diagnostics);
/* Frees what `kept`, which may be null, does not share. */
void match_free_unshared(Match *match, const Match *kept);
void match_free(Match *match);
/* A player who has started on this game, or null if there is no Lambda-Man. `interrupted` may be null. */
Player *match_player(const Match *match, const Game *game, const atomic_int *interrupted);
/* A hash that is equal for two matches with the same maze and player, whatever their files and seeds. */
uint64_t match_identity(const Match *match);
