#include "lambdaman/ranges.h"

#include <string.h>

enum {
    MOST_SQUARES = 2 * RANGE_MOVES * (RANGE_MOVES + 1) + 1, /* in one range */
    MOST_KEPT = 1 << 20,
};

typedef struct {
    uint16_t square;
    uint8_t facing, moves;
} QueuedSquare;

/* A breadth-first search. It always writes the next entry of a list, and only sometimes counts it, because a
 * branch there could not be predicted. */
static void search(RangeCache *ranges, const Maze *maze, Pose start) {
    QueuedSquare queue[DIRECTION_COUNT * MOST_SQUARES + 2];
    while (ranges->squares.capacity <= ranges->squares.count + MOST_SQUARES)
        ranges->squares.items = xgrow(ranges->squares.items, ranges->squares.capacity,
                                      &ranges->squares.capacity, sizeof(NearSquare));
    NearSquare *const found = ranges->squares.items + ranges->squares.count;
    uint8_t *const visited = ranges->visited;
    size_t queued = 1;
    size_t count = 0;
    queue[0] = (QueuedSquare){square_index(start), start.direction, 0};
    for (size_t head = 0; head < queued; head++) {
        const QueuedSquare visit = queue[head];
        const unsigned before = visited[visit.square];
        const unsigned ways =
            (visit.moves < RANGE_MOVES ? ways_on(maze, visit.square, visit.facing) : 0) & ~(before >> 1);
        visited[visit.square] = (uint8_t)(before | ways << 1 | 1);
        found[count] = (NearSquare){visit.square, visit.moves};
        count += !before;
#pragma GCC unroll 4
        for (int way = 0; way < DIRECTION_COUNT; way++) {
            queue[queued] =
                (QueuedSquare){index_after(visit.square, way), (uint8_t)way, (uint8_t)(visit.moves + 1)};
            queued += ways >> way & 1;
        }
    }
    for (size_t i = 0; i < count; i++)
        visited[found[i].square] = 0;
    ranges->squares.count += count;
}

const NearSquare *ranges_from(RangeCache *ranges, const Maze *maze, Pose pose, size_t *count) {
    if (ranges->wall_edits != maze->wall_edits || ranges->squares.count > MOST_KEPT)
        ranges_free(ranges);
    if (!ranges->known) {
        ranges->known =
            xcalloc((size_t)maze->width * (size_t)maze->height, DIRECTION_COUNT * sizeof(CachedRange));
        ranges->visited = xcalloc((size_t)maze->height, MAX_SIDE);
        ranges->wall_edits = maze->wall_edits;
    }
    CachedRange *const range =
        &ranges->known[(pose.y * maze->width + pose.x) * DIRECTION_COUNT + pose.direction];
    if (!range->count) {
        range->first = (uint32_t)ranges->squares.count;
        search(ranges, maze, pose);
        range->count = (uint32_t)ranges->squares.count - range->first;
    }
    *count = range->count;
    return ranges->squares.items + range->first;
}

void ranges_free(RangeCache *ranges) {
    free(ranges->known);
    free(ranges->squares.items);
    free(ranges->visited);
    memset(ranges, 0, sizeof *ranges);
}
