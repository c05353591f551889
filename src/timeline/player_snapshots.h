/* Occasional copies of the memory of Lambda-Man's program. After a change to the past, the program is
 * restored from the latest copy, and only the game since then is fed to it again.
 *
 * All zeros, apart from `cap`, is an empty list; player_snapshots_keep() with -1 frees the copies. */
#pragma once

#include "game/player.h"

typedef struct {
    int moves; /* that he had made */
    int tick;  /* of the last of those */
    size_t bytes;
    void *saved;
} PlayerSnapshot;

typedef struct {
    LIST(PlayerSnapshot) list;
    size_t bytes, cap;
    int doublings; /* of the work between them */
    int64_t work;  /* his instructions since the latest */
} PlayerSnapshots;

/* Call it after his main and after each of his moves. It takes a copy if one is due. */
void player_snapshots_note(PlayerSnapshots *snapshots, Player *player, int moves, int tick);
/* Drops the copies that were taken after more moves than that. */
void player_snapshots_keep(PlayerSnapshots *snapshots, int moves);
