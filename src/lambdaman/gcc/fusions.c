#include "lambdaman/gcc/fusions.h"

/* A key has a byte for each kind and, in the highest, the number of arguments of a call. */
enum { LONGEST_FUSION = 7, COUNT_SHIFT = 8 * LONGEST_FUSION, SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

struct Fusions {
    uint64_t keys[SLOTS];
    uint16_t indices[SLOTS]; /* in gcc_fusions */
};

static size_t slot_of(const Fusions *fusions, uint64_t key) {
    size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
    while (fusions->keys[slot] && fusions->keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    return slot;
}

static bool is_call(uint64_t kind) {
    return kind >= DO_AP && kind <= DO_TRAP;
}

static uint64_t with_count(uint64_t key, int64_t count) {
    return key | (uint64_t)(count == ANY_COUNT ? UINT8_MAX : MIN(count, UINT8_MAX)) << COUNT_SHIFT;
}

static uint64_t key_of(const Fusion *fusion) {
#define KINDS_OF_IDIOM(name, first, second, third) [DO_##name] = {DO_##first, DO_##second, DO_##third},
    static const uint8_t idioms[][3] = {EACH_IDIOM(KINDS_OF_IDIOM)};
    const uint8_t *const parts = fusion->parts;
    uint64_t key = 0;
    for (int i = 0; i < GCC_PARTS; i++) {
        key = parts[i] && parts[i] <= DO_ILLEGAL ? key << 8 | parts[i] : key;
        for (size_t step = 0; step < COUNT(idioms[0]) && idioms[parts[i]][step]; step++)
            key = key << 8 | idioms[parts[i]][step];
    }
    /* No fusion has a unary operation after two operands. */
    const int made = parts[OPERATION] ? 1 : !!parts[FIRST_OPERAND] + !!parts[SECOND_OPERAND];
    return is_call(key & UINT8_MAX) ? with_count(key, fusion->stacked + made) : key;
}

Fusions *fusions_new(void) {
    Fusions *const fusions = xcalloc(1, sizeof *fusions);
    for (const Fusion *fusion = gcc_fusions; fusion->handler; fusion++) {
        const uint64_t key = key_of(fusion);
        const size_t slot = slot_of(fusions, key);
        fusions->keys[slot] = key;
        fusions->indices[slot] = (uint16_t)(fusion - gcc_fusions);
    }
    return fusions;
}

static GccHandler *look_up(const Fusions *fusions, uint64_t key) {
    const size_t slot = slot_of(fusions, key);
    return fusions->keys[slot] ? gcc_fusions[fusions->indices[slot]].handler : NULL;
}

static GccHandler *handler_for(const Fusions *fusions, uint64_t key, const Op *last) {
    if (!is_call(last->kind))
        return look_up(fusions, key);
    GccHandler *const sized = look_up(fusions, with_count(key, last->a));
    return sized ? sized : look_up(fusions, with_count(key, ANY_COUNT));
}

void choose_handler(const Fusions *fusions, Op *op, uint16_t *calls) {
    uint64_t key = 0;
    *calls = UINT16_MAX;
    for (int i = 0; i < LONGEST_FUSION && op[i].handler != gcc_run_carefully; i++) {
        const bool ends_block = op[i].kind >= DO_GOTO;
        const int total = 1 + (ends_block ? 0 : calls[i + 1]);
        key = key << 8 | op[i].kind;
        GccHandler *const fused = handler_for(fusions, key, &op[i]);
        if (i == 0 || (fused && total <= *calls)) {
            op->handler = fused ? fused : gcc_handlers[op->kind];
            *calls = (uint16_t)total;
        }
        if (ends_block)
            break;
    }
}
