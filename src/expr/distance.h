/* Distances through a maze, for a condition that asks again and again. A breadth-first search from one end is
 * kept, and goes only as far as each question needs. All zeros is empty; distances_free() releases it. */
#pragma once

#include "game/maze.h"

enum { NO_WAY = -1 };

typedef struct {
    uint32_t *steps;     /* from the source, plus 1, by y and then x; 0 where the search has not been */
    LIST(Pose) reached;  /* in order; the first is the source */
    size_t expanded;     /* how many of those have had their neighbours searched */
    uint64_t wall_edits; /* of the maze that was searched */
    Pose last_from;
} Distances;

/* Every question must be about the same maze, apart from edits. Both squares must be inside it. */
int distances_find(Distances *distances, const Maze *maze, Pose from, Pose to);
void distances_free(Distances *distances);
