/* How a long play stays responsive. */
#pragma once

#include <stdatomic.h>

#include "game/game.h"

/* Both parts may be null. */
typedef struct {
    const atomic_int *interrupted;
    void (*progress)(void *context, const Game *game);
    void *context;
} ProgressHooks;

static inline bool is_interrupted(const ProgressHooks *progress_hooks) {
    return progress_hooks->interrupted && *progress_hooks->interrupted;
}
