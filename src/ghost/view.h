/* What a ghost's interrupts can see of the game. It is plain data, and the game owns it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { MAX_SIDE = 256, MAX_GHOSTS = 256 };

typedef enum {
    UP,
    RIGHT,
    DOWN,
    LEFT,
    DIRECTION_COUNT,
    STAY = DIRECTION_COUNT /* only a built-in player can stay */
} Direction;
typedef enum { VITALITY_STANDARD, VITALITY_FRIGHT, VITALITY_INVISIBLE, VITALITY_COUNT } Vitality;
/* These are the codes that INT 7 gives. */
typedef enum {
    SQUARE_WALL,
    SQUARE_EMPTY,
    SQUARE_PILL,
    SQUARE_POWER_PILL,
    SQUARE_FRUIT,
    SQUARE_LAMBDAMAN,
    SQUARE_GHOST,
    SQUARE_COUNT
} Square;

/* Where a ghost or Lambda-Man is, and in what state. A plain square uses only x and y. */
typedef struct {
    uint8_t x, y, direction, vitality;
} Pose;

typedef struct {
    bool has_lambdaman;
    int ghost_count;
    Pose lambdaman;
    Pose ghosts[MAX_GHOSTS], homes[MAX_GHOSTS];
    uint8_t squares[MAX_SIDE][MAX_SIDE]; /* by y, then x; all wall outside the maze, so no bounds to check */
} View;

extern const char *const direction_names[DIRECTION_COUNT];
extern const char *const vitality_names[VITALITY_COUNT];
extern const char *const square_names[SQUARE_COUNT];

static inline bool is_food(int square) {
    return square == SQUARE_PILL || square == SQUARE_POWER_PILL || square == SQUARE_FRUIT;
}

static inline uint8_t reverse(int direction) {
    return (uint8_t)(direction ^ 2);
}

static inline int step_x(int direction) {
    return (direction == RIGHT) - (direction == LEFT);
}

static inline int step_y(int direction) {
    return (direction == DOWN) - (direction == UP);
}

static inline bool same_square(Pose a, Pose b) {
    return ((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

static inline Pose pose_after(Pose pose, int direction) {
    return (Pose){.x = (uint8_t)(pose.x + step_x(direction)),
                  .y = (uint8_t)(pose.y + step_y(direction)),
                  .direction = (uint8_t)direction,
                  .vitality = VITALITY_STANDARD};
}

/* The steps between two squares, if there were no walls. */
static inline int apart(Pose a, Pose b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}
