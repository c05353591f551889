/* A maze as it is at the start of a game. It owns its Source; maze_free() releases both. */
#pragma once

#include "base/source.h"
#include "ghost/view.h"

#define SQUARE_CHARACTERS "# .o%\\="

typedef struct {
    Source *source;
    int first_line; /* of the top row */
    int width, height;
    int ghost_count, pill_count;
    bool has_start, has_fruit;
    Pose start, fruit, homes[MAX_GHOSTS];
    uint8_t squares[MAX_SIDE][MAX_SIDE];
    uint8_t exits[MAX_SIDE][MAX_SIDE]; /* a bit for each direction that is not a wall */
    uint64_t wall_edits;               /* a hash of the squares that have become walls, or ceased to be */
} Maze;

/* Takes over the source, which may be null. Returns null after reporting the errors. */
Maze *maze_parse(Source *source, bool needs_lambdaman, Diagnostics *diagnostics);
/* Opens a file, a bundled name or random:WxH:SEED[:GHOSTS]. */
Maze *maze_open(const char *name, bool needs_lambdaman, Diagnostics *diagnostics);
void maze_free(Maze *maze);

static inline bool maze_has_square(const Maze *maze, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < maze->width && y < maze->height;
}

/* An index into any table of MAX_SIDE by MAX_SIDE. */
static inline uint16_t square_index(Pose pose) {
    return (uint16_t)(pose.y * MAX_SIDE + pose.x);
}

static inline uint16_t index_after(uint16_t square, int direction) {
    static const int steps[DIRECTION_COUNT] = {[UP] = -MAX_SIDE, [RIGHT] = 1, [DOWN] = MAX_SIDE, [LEFT] = -1};
    return (uint16_t)(square + steps[direction]);
}

static inline unsigned exits_at(const Maze *maze, uint16_t square) {
    return ((const uint8_t *)maze->exits)[square];
}

/* Only for a game's own copy of its maze. The square becomes a wall, empty, or food. */
void maze_set_square(Maze *maze, int x, int y, Square square);
/* Everything outside is wall. */
bool maze_is_open(const Maze *maze, int x, int y);
Place maze_place(const Maze *maze, int x, int y);
