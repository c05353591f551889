#include "timeline/memories.h"

enum { CLOSEST = 20000000 }; /* instructions, which take some 20 ms */

static void drop(Memories *memories, const Memory *memory) {
    memories->bytes -= memory->bytes;
    free(memory->saved);
}

/* The latest stays. */
static void halve(Memories *memories) {
    size_t kept = 0;
    for (size_t i = 0; i < memories->list.count; i++)
        if ((memories->list.count - i) % 2)
            memories->list.items[kept++] = memories->list.items[i];
        else
            drop(memories, &memories->list.items[i]);
    memories->list.count = kept;
    memories->doublings++;
}

void memories_note(Memories *memories, Player *player, int moves, int tick) {
    memories->work += player->latest.instructions;
    if (!player->save || memories->work >> MIN(memories->doublings, 32) < CLOSEST)
        return;
    Memory memory = {moves, tick, memories->cap / 4};
    memory.saved = player->save(player, &memory.bytes);
    memories->work = 0;
    memories->doublings += !memory.saved; /* trying is dear too */
    if (!memory.saved)
        return;
    PUSH(memories->list, memory);
    memories->bytes += memory.bytes;
    while (memories->bytes > memories->cap && memories->list.count > 1)
        halve(memories);
}

void memories_keep(Memories *memories, int moves) {
    while (memories->list.count && memories->list.items[memories->list.count - 1].moves > moves)
        drop(memories, &memories->list.items[--memories->list.count]);
    memories->doublings = memories->list.count ? memories->doublings : 0;
}
