#include "expr/terms.h"

#include <strings.h>

const TermInfo terms[TERM_COUNT] = {
    {"ghost", OF_GHOST, 0, "", "the selected ghost's index"},
    {"x", OF_GHOST, 1, "[(N)]", "its column, or that of ghost N"},
    {"y", OF_GHOST, 1, "[(N)]", "its row"},
    {"dir", OF_GHOST, 1, "[(N)]", "its direction"},
    {"vitality", OF_GHOST, 1, "[(N)]", "0 standard, 1 fright, 2 invisible"},
    {"exits", OF_GHOST, 1, "[(N)]", "how many of the four squares beside it are open"},
    {"runs", OF_GHOST, 0, "", "how many runs it has begun"},
    {"request", OF_RUN, 0, "", "the direction that it is asking for"},
    {"steps", OF_RUN, 0, "", "the instructions done in this run"},
    {"pc", OF_RUN, 0, "", "the same as pc"},
    {"tick", OF_GAME, 0, "", "the game's clock"},
    {"score", OF_GAME, 0, "", "Lambda-Man's score"},
    {"lives", OF_GAME, 0, "", "his lives"},
    {"lx", OF_GAME, 0, "", "his column"},
    {"ly", OF_GAME, 0, "", "his row"},
    {"ldir", OF_GAME, 0, "", "his direction"},
    {"fright", OF_GAME, 0, "", "the ticks of fright that are left, or 0"},
    {"pills", OF_GAME, 0, "", "the pills that are left, without power pills"},
    {"ghosts", OF_GAME, 0, "", "how many ghosts there are"},
    {"square", OF_GAME, 2, "(X,Y)", "what int 7 would read there"},
    {"distance", OF_GAME, 4, "(X,Y,X,Y)", "the fewest steps between two squares, or -1 if there is no way"},
};

Term term_named(const char *name) {
    Term term = 0;
    while (term < TERM_COUNT && strcasecmp(name, terms[term].name) != 0)
        term++;
    return term;
}

static int64_t distance_between(const Maze *maze, const int64_t *ends, Distances *distances) {
    if (!maze_has_square(maze, ends[0], ends[1]) || !maze_has_square(maze, ends[2], ends[3]))
        return NO_WAY;
    return distances_find(distances, maze, (Pose){.x = (uint8_t)ends[0], .y = (uint8_t)ends[1]},
                          (Pose){.x = (uint8_t)ends[2], .y = (uint8_t)ends[3]});
}

int64_t term_value(Term term, const Game *game, int ghost, const int64_t *arguments, Distances *distances) {
    const Maze *const maze = game->setup.maze;
    const Ghost *const state = &game->ghosts[ghost];
    const Pose *const pose = &game->view.ghosts[ghost];
    switch (term) {
    case TERM_GHOST: return ghost;
    case TERM_X: return pose->x;
    case TERM_Y: return pose->y;
    case TERM_DIR: return pose->direction;
    case TERM_VITALITY: return pose->vitality;
    case TERM_EXITS: return __builtin_popcount(maze->exits[pose->y][pose->x]);
    case TERM_RUNS: return state->runs;
    case TERM_REQUEST: return state->cpu.request;
    case TERM_STEPS: return state->cpu.steps;
    case TERM_PC: return state->cpu.pc;
    case TERM_TICK: return game_end_tick_number(game);
    case TERM_SCORE: return game->status.score;
    case TERM_LIVES: return game->status.lives;
    case TERM_LX: return game->view.lambdaman.x;
    case TERM_LY: return game->view.lambdaman.y;
    case TERM_LDIR: return game->view.lambdaman.direction;
    case TERM_FRIGHT: return game_fright_left(game);
    case TERM_PILLS: return game->status.pills_left;
    case TERM_GHOSTS: return game->view.ghost_count;
    case TERM_DISTANCE: return distance_between(maze, arguments, distances);
    default: /* TERM_SQUARE */
        if (!maze_has_square(maze, arguments[0], arguments[1]))
            return SQUARE_WALL;
        return game->view.squares[arguments[1]][arguments[0]];
    }
}
