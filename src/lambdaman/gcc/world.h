/* Encodes the game as the values that a Lambda-Man program is given. They go into the machine's `kept`. */
#pragma once

#include "game/game.h"
#include "lambdaman/gcc/machine.h"

/* The state of the maze when it was last encoded. Pairs are immutable, so each step shares the encoded maze
 * with the one before, and only a changed row is rebuilt. */
typedef struct {
    bool encoded;
    int squares_eaten, squares_set;
    uint8_t eaten[MAX_SIDE][MAX_SIDE / 8];
} EncodedMap;

/* These fail if the machine is out of memory. */
bool encode_world(Machine *machine, EncodedMap *map, const Game *game);
bool encode_programs(Machine *machine, const Game *game);
