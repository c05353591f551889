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

/* The lists are always written and only sometimes lengthened, since nothing could predict a branch. */
static void search(SquareLists *ranges, const Maze *maze, Pose start) {
    QueuedSquare queue[DIRECTION_COUNT * MOST_SQUARES + 2];
    while (ranges->reaches.capacity <= ranges->reaches.count + MOST_SQUARES)
        ranges->reaches.items = xgrow(ranges->reaches.items, ranges->reaches.capacity,
                                      &ranges->reaches.capacity, sizeof(NearSquare));
    NearSquare *const found = ranges->reaches.items + ranges->reaches.count;
    uint8_t *const left = ranges->left;
    size_t queued = 1;
    size_t count = 0;
    queue[0] = (QueuedSquare){square_index(start), start.direction, 0};
    for (size_t head = 0; head < queued; head++) {
        const QueuedSquare visit = queue[head];
        const unsigned before = left[visit.square];
        const unsigned ways =
            (visit.moves < RANGE_MOVES ? ways_on(maze, visit.square, visit.facing) : 0) & ~(before >> 1);
        left[visit.square] = (uint8_t)(before | ways << 1 | 1);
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
        left[found[i].square] = 0;
    ranges->reaches.count += count;
}

const NearSquare *ranges_from(SquareLists *ranges, const Maze *maze, Pose pose, size_t *count) {
    if (ranges->wall_edits != maze->wall_edits || ranges->reaches.count > MOST_KEPT)
        ranges_free(ranges);
    if (!ranges->known) {
        ranges->known =
            xcalloc((size_t)maze->width * (size_t)maze->height, DIRECTION_COUNT * sizeof(SquareList));
        ranges->left = xcalloc((size_t)maze->height, MAX_SIDE);
        ranges->wall_edits = maze->wall_edits;
    }
    SquareList *const range =
        &ranges->known[(pose.y * maze->width + pose.x) * DIRECTION_COUNT + pose.direction];
    if (!range->count) {
        range->first = (uint32_t)ranges->reaches.count;
        search(ranges, maze, pose);
        range->count = (uint32_t)ranges->reaches.count - range->first;
    }
    *count = range->count;
    return ranges->reaches.items + range->first;
}

void ranges_free(SquareLists *ranges) {
    free(ranges->known);
    free(ranges->reaches.items);
    free(ranges->left);
    memset(ranges, 0, sizeof *ranges);
}
