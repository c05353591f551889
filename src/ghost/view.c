#include "ghost/view.h"

const char *const direction_names[DIRECTION_COUNT] = {"up", "right", "down", "left"};
const char *const vitality_names[VITALITY_COUNT] = {"standard", "fright", "invisible"};
const char *const square_names[SQUARE_COUNT] = {
    "wall", "empty", "pill", "power pill", "fruit", "Lambda-Man's start", "a ghost's start",
};
