/* The way to the nearest pill. A route is reused while it is valid, but the answer is always the one that a
 * fresh search would give. All zeros is an empty route; route_free() releases it. */
#pragma once

#include "game/game.h"

typedef struct {
    uint8_t *entered; /* by square_index(): 1 more than the way that the latest search came in, or 0 */
    uint16_t *queue;
    size_t queued;
    LIST(Pose) path; /* the next square is last, and each has the direction that leaves it */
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
