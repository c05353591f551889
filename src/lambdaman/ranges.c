#include "lambdaman/ranges.h"

enum {
    MOST_SQUARES = 2 * RANGE_MOVES * (RANGE_MOVES + 1) + 1, /* in one range */
    MOST_KEPT = 1 << 20,
};

static void search(Ranges *ranges, const Maze *maze, Pose start) {
    struct {
        uint16_t square;
        uint8_t facing, moves;
    } queue[DIRECTION_COUNT * MOST_SQUARES + 1];
    Reach found[MOST_SQUARES + 1];
    uint8_t *const faced = ranges->faced;
    size_t queued = 1;
    size_t count = 1;
    queue[0].square = square_index(start);
    queue[0].facing = start.direction;
    queue[0].moves = 0;
    found[0] = (Reach){square_index(start), 0};
    faced[square_index(start)] = (uint8_t)(1 << start.direction);
    for (size_t head = 0; head < queued && queue[head].moves < RANGE_MOVES; head++)
        for (unsigned ways = ways_on(maze, queue[head].square, queue[head].facing); ways; ways &= ways - 1) {
            /* Both lists are always written and only sometimes lengthened, since a branch would mispredict.
             */
            const int way = __builtin_ctz(ways);
            const uint16_t next = index_after(queue[head].square, way);
            const uint8_t moves = queue[head].moves + 1;
            const uint8_t before = faced[next];
            found[count] = (Reach){next, moves};
            count += !before;
            queue[queued].square = next;
            queue[queued].facing = (uint8_t)way;
            queue[queued].moves = moves;
            queued += !(before >> way & 1);
            faced[next] = (uint8_t)(before | 1 << way);
        }
    for (size_t i = 0; i < count; i++) {
        faced[found[i].square] = 0;
        PUSH(ranges->reaches, found[i]);
    }
}

const Reach *ranges_from(Ranges *ranges, const Maze *maze, Pose pose, size_t *count) {
    if (ranges->wall_edits != maze->wall_edits || ranges->reaches.count > MOST_KEPT)
        ranges_free(ranges);
    if (!ranges->known) {
        ranges->known = xcalloc((size_t)maze->width * (size_t)maze->height, DIRECTION_COUNT * sizeof(Range));
        ranges->faced = xcalloc((size_t)maze->height, MAX_SIDE);
        ranges->wall_edits = maze->wall_edits;
    }
    Range *const range = &ranges->known[(pose.y * maze->width + pose.x) * DIRECTION_COUNT + pose.direction];
    if (!range->count) {
        range->first = (uint32_t)ranges->reaches.count;
        search(ranges, maze, pose);
        range->count = (uint32_t)ranges->reaches.count - range->first;
    }
    *count = range->count;
    return ranges->reaches.items + range->first;
}

void ranges_free(Ranges *ranges) {
    free(ranges->known);
    free(ranges->reaches.items);
    free(ranges->faced);
    *ranges = (Ranges){0};
}
