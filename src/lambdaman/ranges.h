/* Where a ghost can be within a few moves, given that it cannot turn round. Each answer is worked out once.
 * All zeros is a SquareLists that knows nothing; ranges_free() releases it. */
#pragma once

#include "game/maze.h"

enum { RANGE_MOVES = 12 };

typedef struct {
    uint16_t square; /* see square_index() */
    uint8_t moves;
} NearSquare;

typedef struct {
    uint32_t first, count;
} SquareList;

typedef struct {
    SquareList *known; /* by square and direction */
    LIST(NearSquare) reaches;
    uint8_t *left; /* by square: 1 once the present search has been there, and above that each way that it has
                      left by */
    uint64_t wall_edits;
} SquareLists;

/* A bit for each way that a ghost may go on. */
static inline unsigned ways_on(const Maze *maze, uint16_t square, int facing) {
    const unsigned onward = exits_at(maze, square) & ~(1U << reverse((uint8_t)facing));
    return onward ? onward : exits_at(maze, square);
}

/* Each square once, from the pose's own. The maze must be of one game. The answer lasts until the next. */
const NearSquare *ranges_from(SquareLists *ranges, const Maze *maze, Pose pose, size_t *count);
void ranges_free(SquareLists *ranges);
