/* A ghost's range: the squares that it can reach within RANGE_MOVES, given that it cannot turn round. Each
 * range is worked out once. All zeros is an empty RangeCache; ranges_free() releases it. */
#pragma once

#include "game/maze.h"

enum { RANGE_MOVES = 12 };

typedef struct {
    uint16_t square; /* see square_index() */
    uint8_t moves;
} NearSquare;

typedef struct {
    uint32_t first, count;
} CachedRange;

typedef struct {
    CachedRange *known;       /* by square and direction */
    LIST(NearSquare) squares; /* of all the known ranges */
    /* By square, during a search: bit 0 once it is visited, and above that a bit for each exit taken. */
    uint8_t *visited;
    uint64_t wall_edits;
} RangeCache;

/* A bit for each way that a ghost may go on. */
static inline unsigned ways_on(const Maze *maze, uint16_t square, int facing) {
    const unsigned onward = exits_at(maze, square) & ~(1U << reverse((uint8_t)facing));
    return onward ? onward : exits_at(maze, square);
}

/* The range from a pose: each square once, beginning with its own. The result is valid until the next call.
 * Every call must be about the same game's maze. */
const NearSquare *ranges_from(RangeCache *ranges, const Maze *maze, Pose pose, size_t *count);
void ranges_free(RangeCache *ranges);
