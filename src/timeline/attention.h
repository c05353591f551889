/* How a long play stays responsive. */
#pragma once

#include <stdatomic.h>

#include "game/game.h"

/* Both parts may be null. */
typedef struct {
    const atomic_int *interrupted;
    void (*progress)(void *context, const Game *game);
    void *context;
} Attention;

static inline bool is_interrupted(const Attention *attention) {
    return attention->interrupted && *attention->interrupted;
}
