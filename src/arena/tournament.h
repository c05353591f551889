/* The entrants, and the list of games that each of them faces. Once open, a Tournament is read-only, so
 * threads share it. It owns what it loads and borrows the names; tournament_free() releases it. */
#pragma once

#include "arena/entrants.h"

enum { DEFAULT_GAMES = 200, LARGE_MAZE_TICKS = 40000, MAX_RESULTS = 1000000 };

typedef enum { FOR_RANKING, FOR_SEARCHING, FOR_TESTING } Purpose;

typedef struct {
    Names mazes, lambdamen; /* either may be empty, for the default set */
    int64_t seed, slowdown, until;
    int64_t games;   /* or 0, for the default */
    Purpose purpose; /* chooses the defaults */
} TournamentPlan;

/* One of the tournament's mazes, or a size of random maze. */
typedef struct {
    const char *name;
    Maze *maze;      /* null for random:WxH, which is another maze for each seed */
    int ghosts;      /* to ask of such a random maze, or USUAL_GHOSTS */
    int until;       /* the last tick to play, or NEVER */
    int ghost_count; /* that its maze has, whatever the seed */
} MazeChoice;

typedef struct {
    int maze_choice, lambdaman; /* indexes into the tournament's lists */
    int64_t seed;
} ScheduledGame;

typedef struct {
    TournamentPlan plan;
    Entrants entrants;
    LIST(MazeChoice) maze_choices;
    LIST(Lambdaman *) lambdamen;
    LIST(ScheduledGame) scheduled_games;
} Tournament;

/* Errors go to the diagnostics, and the caller must not play a tournament that had any. */
Tournament *tournament_open(const TournamentPlan *plan, Diagnostics *diagnostics);
void tournament_free(Tournament *tournament);
/* Takes out each game that has the fixed maze and the player of an earlier one. */
void tournament_drop_repeats(Tournament *tournament);
/* Warns of each member of a team for which no game has a ghost. */
void tournament_warn_of_idle_members(const Tournament *tournament, Diagnostics *diagnostics);
/* A hash of all that decides the games. It takes in the files' contents, but not their paths. */
uint64_t tournament_hash(const Tournament *tournament);

/* The name that opens this maze: a random one gets the seed. The caller frees it. */
char *maze_name(const MazeChoice *choice, int64_t seed);
/* The match borrows from the tournament; release it with scheduled_game_close(). */
void scheduled_game_open(Match *match, const Tournament *tournament, size_t entrant, size_t game);
void scheduled_game_close(Match *match, const Tournament *tournament, size_t game);

/* The game as it stands before that tick. The caller frees it. */
Game *play_up_to(const Match *match, int tick);

/* The arguments that open a game in the debugger, with `commands` to run. The caller calls lines_clear(). */
Lines scheduled_game_arguments(const Tournament *tournament, size_t entrant, size_t game,
                               const Names *commands);
/* The same, for a game that is not on the list. */
Lines game_arguments(const Tournament *tournament, size_t entrant, const char *maze, const char *lambdaman,
                     int64_t seed, const Names *commands);
/* Adds the words for a shell, with no newline, and clears the arguments. */
void format_shell_command(Text *out, const char *invocation, Lines arguments);
/* Adds a line of shell: the program, and those arguments. */
void format_scheduled_game_command(Text *out, const char *invocation, const Tournament *tournament,
                                   size_t entrant, size_t game, const Names *commands);

static inline int scheduled_game_ghost_count(const Tournament *tournament, size_t game) {
    return tournament->maze_choices.items[tournament->scheduled_games.items[game].maze_choice].ghost_count;
}
