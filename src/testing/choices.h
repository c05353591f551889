/* What a ghost's move says of it, given where Lambda-Man stands. A Choice is plain data. */
#pragma once

#include "testing/tally.h"

typedef struct {
    Pose ghost;
    int dx, dy; /* from the ghost to him */
    unsigned exits;
} Choice;

Choice choice_of(const Game *game, int ghost);
/* See tally.h. */
bool is_real_choice(Choice choice);
/* The distance to him along the longer axis. */
int distance_of(Choice choice);
/* Clockwise from north. */
int bearing_of(Choice choice);
/* Whether he is nearer than FAR, but he or the ghost is beyond coordinate 127. */
bool is_outer(Choice choice);
/* The direction to him along the longer axis, if that is legal; or else -1. */
int straight_way(Choice choice);
/* Counts the running ghost's move in the groups of a tally. Call it before the tick ends. */
void tally_choice(Tally *tally, const Game *game);

static inline bool leads_towards(Choice choice, int direction) {
    return step_x(direction) * choice.dx + step_y(direction) * choice.dy > 0;
}
