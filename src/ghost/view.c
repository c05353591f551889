#include "ghost/view.h"

#include <strings.h>

const char *const direction_names[DIRECTION_COUNT] = {"up", "right", "down", "left"};
const char *const vitality_names[VITALITY_COUNT] = {"standard", "fright", "invisible"};
const char *const square_names[SQUARE_COUNT] = {
    "wall", "empty", "pill", "power pill", "fruit", "Lambda-Man's start", "a ghost's start",
};

int direction_named(const char *name) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (strcasecmp(name, direction_names[direction]) == 0)
            return direction;
    return -1;
}
