#include "timeline/player_snapshots.h"

enum { CLOSEST = 20000000 }; /* the least spacing, in his instructions: some 20 ms */

static void drop(PlayerSnapshots *snapshots, const PlayerSnapshot *snapshot) {
    snapshots->bytes -= snapshot->bytes;
    free(snapshot->saved);
}

/* Drops every other copy, keeping the latest. */
static void halve(PlayerSnapshots *snapshots) {
    size_t kept = 0;
    for (size_t i = 0; i < snapshots->list.count; i++)
        if ((snapshots->list.count - i) % 2)
            snapshots->list.items[kept++] = snapshots->list.items[i];
        else
            drop(snapshots, &snapshots->list.items[i]);
    snapshots->list.count = kept;
    snapshots->doublings++;
}

void player_snapshots_note(PlayerSnapshots *snapshots, Player *player, int moves, int tick) {
    snapshots->work += player->latest.instructions;
    if (!player->save || snapshots->work >> MIN(snapshots->doublings, 32) < CLOSEST)
        return;
    PlayerSnapshot snapshot = {.moves = moves, .tick = tick, .bytes = snapshots->cap / 4};
    snapshot.saved = player->save(player, &snapshot.bytes);
    snapshots->work = 0;
    snapshots->doublings += !snapshot.saved; /* a failed attempt is slow too, so try less often */
    if (!snapshot.saved)
        return;
    PUSH(snapshots->list, snapshot);
    snapshots->bytes += snapshot.bytes;
    while (snapshots->bytes > snapshots->cap && snapshots->list.count > 1)
        halve(snapshots);
}

void player_snapshots_keep(PlayerSnapshots *snapshots, int moves) {
    while (snapshots->list.count && snapshots->list.items[snapshots->list.count - 1].moves > moves)
        drop(snapshots, &snapshots->list.items[--snapshots->list.count]);
    if (!snapshots->list.count)
        snapshots->doublings = 0;
}
