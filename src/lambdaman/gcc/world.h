/* Encodes the game as the values that a Lambda-Man program is given. They go into the machine's `kept`. */
#pragma once

#include "game/game.h"
#include "lambdaman/gcc/machine.h"

/* What the encoded map shows. Pairs are immutable, so a step shares all but the changed row with the last. */
typedef struct {
    bool encoded;
    int squares_eaten, squares_set;
    uint8_t eaten[MAX_SIDE][MAX_SIDE / 8];
} EncodedMap;

/* These fail if the machine is out of memory. */
bool encode_world(Machine *machine, EncodedMap *map, const Game *game);
bool encode_programs(Machine *machine, const Game *game);
