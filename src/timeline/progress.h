/* Hooks by which a front end can show the progress of a long play, and interrupt it. */
#pragma once

#include <stdatomic.h>

#include "game/game.h"

/* The flag and the function may each be null. */
typedef struct {
    const atomic_int *interrupted;
    void (*progress)(void *context, const Game *game);
    void *context;
} ProgressHooks;

static inline bool is_interrupted(const ProgressHooks *hooks) {
    return hooks->interrupted && *hooks->interrupted;
}
