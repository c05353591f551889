#include "expr/distance.h"

static uint32_t *steps_at(const Distances *distances, const Maze *maze, Pose pose) {
    return &distances->steps[pose.y * maze->width + pose.x];
}

static void begin_search(Distances *distances, const Maze *maze, Pose source) {
    if (!distances->steps)
        distances->steps = xcalloc((size_t)maze->width * (size_t)maze->height, sizeof *distances->steps);
    for (size_t i = 0; i < distances->reached.count; i++)
        *steps_at(distances, maze, distances->reached.items[i]) = 0;
    distances->reached.count = distances->expanded = 0;
    distances->wall_edits = maze->wall_edits;
    *steps_at(distances, maze, source) = 1;
    PUSH(distances->reached, source);
}

static int search_for(Distances *distances, const Maze *maze, Pose target) {
    while (!*steps_at(distances, maze, target) && distances->expanded < distances->reached.count) {
        const Pose here = distances->reached.items[distances->expanded++];
        for (unsigned ways = maze->exits[here.y][here.x]; ways; ways &= ways - 1) {
            const Pose next = pose_after(here, __builtin_ctz(ways));
            if (*steps_at(distances, maze, next))
                continue;
            *steps_at(distances, maze, next) = *steps_at(distances, maze, here) + 1;
            PUSH(distances->reached, next);
        }
    }
    return (int)*steps_at(distances, maze, target) - 1;
}

static bool has_source(const Distances *distances, const Maze *maze, Pose source) {
    return distances->reached.count && distances->wall_edits == maze->wall_edits &&
           same_square(distances->reached.items[0], source);
}

/* A new search starts from the end that has not moved, because that search is the likelier to be reused. */
int distances_find(Distances *distances, const Maze *maze, Pose from, Pose to) {
    if (!maze_is_open(maze, from.x, from.y) || !maze_is_open(maze, to.x, to.y))
        return NO_WAY;
    if (!has_source(distances, maze, from) && !has_source(distances, maze, to))
        begin_search(distances, maze, same_square(from, distances->last_from) ? from : to);
    distances->last_from = from;
    return search_for(distances, maze, has_source(distances, maze, from) ? to : from);
}

void distances_free(Distances *distances) {
    free(distances->steps);
    free(distances->reached.items);
}
