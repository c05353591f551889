#include "lambdaman/gcc/fusions.h"

#include <pthread.h>

/* A key stands for a sequence of Ops. It has a byte for the kind of each and, if the last is a call, its
 * number of arguments in the highest byte. */
enum { LONGEST_FUSION = 7, COUNT_SHIFT = 8 * LONGEST_FUSION, SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

/* A hash table of the fusions, which is filled when the first program is loaded. */
static struct {
    uint64_t keys[SLOTS];
    uint16_t indices[SLOTS]; /* in gcc_fusions */
} table;

static size_t slot_of(uint64_t key) {
    size_t slot = key * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS);
    while (table.keys[slot] && table.keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    return slot;
}

static bool is_call(uint64_t kind) {
    return kind >= DO_AP && kind <= DO_TRAP;
}

static bool is_idiom(GccPart part) {
    return part > DO_ILLEGAL;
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
        if (parts[i] != DO_NONE && !is_idiom(parts[i]))
            key = key << 8 | parts[i];
        for (size_t step = 0; step < COUNT(idioms[0]) && idioms[parts[i]][step]; step++)
            key = key << 8 | idioms[parts[i]][step];
    }
    /* The values that the fusion pushes itself. An operation leaves one: no unary one follows two
     * operands. */
    const int made = parts[OPERATION] ? 1 : !!parts[FIRST_OPERAND] + !!parts[SECOND_OPERAND];
    return is_call(key & UINT8_MAX) ? with_count(key, fusion->stacked + made) : key;
}

static void fill_table(void) {
    for (const Fusion *fusion = gcc_fusions; fusion->handler; fusion++) {
        const uint64_t key = key_of(fusion);
        const size_t slot = slot_of(key);
        table.keys[slot] = key;
        table.indices[slot] = (uint16_t)(fusion - gcc_fusions);
    }
}

static GccHandler *look_up(uint64_t key) {
    const size_t slot = slot_of(key);
    return table.keys[slot] ? gcc_fusions[table.indices[slot]].handler : NULL;
}

static GccHandler *handler_for(uint64_t key, const Op *last) {
    if (!is_call(last->kind))
        return look_up(key);
    GccHandler *const sized = look_up(with_count(key, last->a));
    return sized ? sized : look_up(with_count(key, ANY_COUNT));
}

void choose_handler(Op *op, uint16_t *calls) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    uint64_t key = 0;
    *calls = UINT16_MAX;
    for (int i = 0; i < LONGEST_FUSION && op[i].handler != gcc_run_slowly; i++) {
        const int total = 1 + (ends_block(op[i].kind) ? 0 : calls[i + 1]);
        key = key << 8 | op[i].kind;
        GccHandler *const fused = handler_for(key, &op[i]);
        if (i == 0 || (fused && total <= *calls)) {
            op->handler = fused ? fused : gcc_handlers[op->kind];
            *calls = (uint16_t)total;
        }
        if (ends_block(op[i].kind))
            break;
    }
}
