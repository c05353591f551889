#include "arena/repeats.h"

#include "base/alloc.h"

Repeats repeats_new(size_t games) {
    return (Repeats){xcalloc(2 * games + 1, sizeof(uint64_t)), 2 * games + 1};
}

bool is_repeat(Repeats *repeats, uint64_t identity) {
    identity = MAX(identity, 1);
    size_t slot = identity % repeats->size;
    while (repeats->slots[slot] && repeats->slots[slot] != identity)
        slot = (slot + 1) % repeats->size;
    const bool seen = repeats->slots[slot];
    repeats->slots[slot] = identity;
    return seen;
}
