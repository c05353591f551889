/* Something that the user did to the game's state. It is applied again whenever play reaches its moment. */
#pragma once

#include "timeline/moment.h"

typedef enum {
    CHANGE_CELL,
    CHANGE_PC,
    CHANGE_REQUEST,
    CHANGE_GHOST,
    CHANGE_LAMBDAMAN,
    CHANGE_LIVES,
    CHANGE_SCORE,
    CHANGE_VITALITY,
    CHANGE_FRIGHT,
    CHANGE_SQUARE, /* that of the pose */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    Moment moment;
    int ghost, cell;
    int64_t value;
    Pose pose;
} Change;

/* An arrow key for the player `keys`. It holds from that move of Lambda-Man's until the next Steering. */
typedef struct {
    int move; /* Lambda-Man's, from 0 */
    uint8_t direction;
} Steering;

typedef LIST(Change) Changes;
typedef LIST(Steering) Steerings;

static inline bool change_is_to_cpu(const Change *change) {
    return change->kind == CHANGE_CELL || change->kind == CHANGE_PC || change->kind == CHANGE_REQUEST;
}

bool change_same(const Change *change, const Change *other);
void change_apply(const Change *change, Game *game);
