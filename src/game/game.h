/* The rules, exact to the tick. Apart from its fixed Setup, a Game is plain data: a snapshot is a copy, which
 * can be taken at the end of any tick, and games can run on threads. The caller frees a Game with free().
 *
 * Time jumps from event to event. A clock holds the tick of someone's next move: Lambda-Man has one, and
 * ghosts with the same index mod 4 share one. A tick is game_begin_tick(), Lambda-Man's request if he is due,
 * each due ghost's run, and game_end_tick(). */
#pragma once

#include "asm/source_map.h"
#include "asm/symbols.h"
#include "game/maze.h"
#include "game/turn.h"
#include "ghost/cpu.h"

enum {
    GHOST_CLOCKS = 4, /* ghosts with the same index mod 4 always move together */
    LAMBDAMAN_CLOCK = GHOST_CLOCKS,
    NO_GHOST = MAX_GHOSTS, /* after every ghost: the end of a tick */
    NEVER = INT32_MAX,
    MAX_SLOWDOWN = 1000,
    START_LIVES = 3,
};

typedef struct {
    const Maze *maze;
    const Program *const *programs; /* ghost i runs program i mod program_count */
    int program_count;
    bool has_lambdaman;
    int slowdown;
    int until; /* the last tick to play, or NEVER */
} Setup;

typedef enum { PLAYING, OUTCOME_WON, OUTCOME_LOST, OUTCOME_STOPPED, OUTCOME_ABORTED } Outcome;
enum {
    HAPPENED_FRIGHT = 1,
    HAPPENED_EATEN = 2,
    HAPPENED_DEATH = 4,
    HAPPENED_BAD_RUN = 8 /* a run faulted or spent its budget */
};
enum { HAPPENED_COLLISION = HAPPENED_EATEN | HAPPENED_DEATH };

/* The bonus is what winning multiplies the score by. */
typedef enum { FROM_PILLS, FROM_POWER_PILLS, FROM_FRUIT, FROM_GHOSTS, FROM_BONUS, POINT_SOURCES } PointSource;

extern const char *const point_source_names[POINT_SOURCES];

typedef struct {
    int64_t score;
    int64_t points[POINT_SOURCES]; /* they add up to the score, unless the user has set that */
    uint64_t work;                 /* roughly the time that playing up to here takes, in ghost instructions */
    int tick, next_tick;
    int running; /* the ghost whose run it is, or NO_GHOST */
    int clocks[GHOST_CLOCKS + 1];
    int fright_end;  /* NEVER outside fright */
    int fruit_timer; /* how many of the fruit's appearances and expiries are past */
    int lives, pills_left, squares_eaten, ghosts_eaten;
    int lambdaman_moves;
    int squares_set;  /* by the user */
    uint8_t due;      /* a bit for each clock that is due on this tick */
    uint8_t happened; /* the HAPPENED_ bits of this tick */
    uint8_t outcome;
    uint8_t lambdaman_request; /* where Lambda-Man asks to go on this tick */

    bool displaced; /* the user has changed a pose or fright, so any ghost may now meet Lambda-Man */
    bool fruit;
    Pose collision;              /* where this tick's death or eating happened */
    uint8_t met[MAX_GHOSTS / 8]; /* a bit for each ghost that took part in it */
} Status;

typedef struct {
    uint64_t executed; /* instructions, in runs before the latest */
    int runs, overruns, faults, overruled;
    Cpu cpu;
} Ghost;

typedef struct {
    Setup setup;
    Status status;
    Turn turns[1 << DIRECTION_COUNT][DIRECTION_COUNT][DIRECTION_COUNT]; /* turn_for(), as a table */
    uint8_t eaten[MAX_SIDE][MAX_SIDE / 8];                              /* a bit for each square */
    struct {
        Pose lambdaman, ghosts[MAX_GHOSTS];
    } collision; /* the poses at the latest collision, before anyone went home; not in a snapshot */
    Maze edited; /* the maze, once the user has set a square; not in a snapshot */
    View view;
    Ghost ghosts[];
} Game;

Game *game_new(const Setup *setup);

void game_begin_tick(Game *game);
/* The first ghost from `ghost` on that is due on this tick, or NO_GHOST. */
int game_next_due(const Game *game, int ghost);
void game_begin_run(Game *game, int ghost);
void game_end_run(Game *game, int ghost);
void game_end_tick(Game *game);
/* Plays every due ghost's run. `codes` has one untrapped Code for each program. */
void game_run_ghosts(Game *game, const Code *codes);
/* The same, and then ends the tick. */
void game_finish_tick(Game *game, const Code *codes);
/* The caller frees the result. */
Code *game_decode(const Setup *setup, Printer printer);

/* The move that a ghost's present request would lead to. */
Turn game_turn(const Game *game, int ghost);
/* Whether the ghost has made a request that the rules will not grant. */
bool game_overrules(const Game *game, int ghost);
int game_last_tick(const Game *game);
/* The tick on which the fruit expires, if it is there. */
int game_fruit_end(const Game *game);
/* Swaps in the poses from the collision of the tick that has just been played. Call it again to swap them
 * back before the game goes on. */
void game_swap_collision(Game *game);
/* For the user's changes. A square becomes a wall, empty, or food. */
void game_set_square(Game *game, int x, int y, Square square);
void game_set_fright(Game *game, int ticks);
/* Returns the game's own copy of its maze. After changing that, call game_draw_squares(). */
Maze *game_edit_maze(Game *game);
/* Makes what the ghosts see agree with the maze, and with what has been eaten. */
void game_draw_squares(Game *game);
void game_draw_row(Game *game, int y);
void game_show_fruit(Game *game, bool present);
const char *outcome_name(Outcome outcome);

static inline bool game_over(const Game *game) {
    return game->status.outcome != PLAYING;
}

static inline int game_fright_left(const Game *game) {
    return game->status.fright_end == NEVER ? 0 : game->status.fright_end - game->status.tick;
}

static inline bool game_is_due(const Game *game, int clock) {
    return game->status.due >> clock & 1;
}

static inline bool game_has_collision(const Game *game) {
    return game->status.happened & HAPPENED_COLLISION;
}

static inline bool game_met(const Game *game, int ghost) {
    return game->status.met[ghost / 8] >> ghost % 8 & 1;
}

static inline const Program *game_program(const Game *game, int ghost) {
    return game->setup.programs[ghost % game->setup.program_count];
}

/* The tick to report for a game that is over. */
static inline int game_end_tick_number(const Game *game) {
    return game->status.outcome == OUTCOME_STOPPED ? game->setup.until : game->status.tick;
}

/* The first index in `programs` that holds the program, which may be there more than once. */
static inline int setup_first_use(const Setup *setup, const Program *program) {
    int index = 0;
    while (setup->programs[index] != program)
        index++;
    return index;
}
