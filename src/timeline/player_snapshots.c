#include "timeline/player_snapshots.h"

enum { CLOSEST = 20000000 }; /* instructions, which take some 20 ms */

static void drop(PlayerSnapshots *player_snapshots, const PlayerSnapshot *memory) {
    player_snapshots->bytes -= memory->bytes;
    free(memory->saved);
}

/* The latest stays. */
static void halve(PlayerSnapshots *player_snapshots) {
    size_t kept = 0;
    for (size_t i = 0; i < player_snapshots->list.count; i++)
        if ((player_snapshots->list.count - i) % 2)
            player_snapshots->list.items[kept++] = player_snapshots->list.items[i];
        else
            drop(player_snapshots, &player_snapshots->list.items[i]);
    player_snapshots->list.count = kept;
    player_snapshots->doublings++;
}

void player_snapshots_note(PlayerSnapshots *player_snapshots, Player *player, int moves, int tick) {
    player_snapshots->work += player->latest.instructions;
    if (!player->save || player_snapshots->work >> MIN(player_snapshots->doublings, 32) < CLOSEST)
        return;
    PlayerSnapshot memory = {moves, tick, player_snapshots->cap / 4};
    memory.saved = player->save(player, &memory.bytes);
    player_snapshots->work = 0;
    player_snapshots->doublings += !memory.saved; /* trying is dear too */
    if (!memory.saved)
        return;
    PUSH(player_snapshots->list, memory);
    player_snapshots->bytes += memory.bytes;
    while (player_snapshots->bytes > player_snapshots->cap && player_snapshots->list.count > 1)
        halve(player_snapshots);
}

void player_snapshots_keep(PlayerSnapshots *player_snapshots, int moves) {
    while (player_snapshots->list.count &&
           player_snapshots->list.items[player_snapshots->list.count - 1].moves > moves)
        drop(player_snapshots, &player_snapshots->list.items[--player_snapshots->list.count]);
    player_snapshots->doublings = player_snapshots->list.count ? player_snapshots->doublings : 0;
}
