/* The way to the nearest pill. A route is remembered while it holds, but the answer is always the one that
 * a fresh search would give. route_free() releases it; all zeros is a route that knows nothing. */
#pragma once

#include "game/game.h"

typedef struct {
    uint32_t search; /* the latest search to reach this square */
    uint8_t entered; /* by going this way */
} RouteMark;

typedef struct {
    RouteMark *marks;
    Pose *queue;
    LIST(Pose) path; /* the next square is last, and each has the direction that leaves it */
    uint32_t search;
    int squares_eaten;
    bool hopeless; /* no pill can be reached from the squares of the latest search */
    int first;     /* the direction that wins ties */
} Route;

/* The direction that wins ties, which is all that a route takes from its seed. */
int route_tie_winner(uint64_t seed);
void route_start(Route *route, const Game *game, uint64_t seed);
/* STAY if no pill can be reached. */
Direction route_next(Route *route, const Game *game);
void route_free(Route *route);
