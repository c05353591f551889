/* Random mazes that obey the contest's constraints. A plan gives the same maze on every machine. */
#pragma once

#include "base/text.h"

enum { USUAL_GHOSTS = -1 };

typedef struct {
    int64_t width, height, seed;
    int64_t ghosts; /* USUAL_GHOSTS: four, or as many as fit */
} MazePlan;

bool is_random_maze(const char *name);
/* Reads WxH. */
bool maze_size_parse(const char *size, MazePlan *plan, Text *error);
/* Reads random:WxH:SEED[:GHOSTS]. */
bool maze_plan_parse(const char *name, MazePlan *plan, Text *error);
/* Leaves in `out` the maze's text or, on failure, the reason. */
bool maze_generate(const MazePlan *plan, Text *out);
