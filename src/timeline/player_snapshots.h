/* Copies of what Lambda-Man's program remembered, every so often, so that after a change he lives through
 * only a short past again. All zeros but `cap` has none; player_snapshots_keep() with -1 frees them. */
#pragma once

#include "game/player.h"

typedef struct {
    int moves; /* that he had made, the last on this tick: */
    int tick;
    size_t bytes;
    void *saved;
} PlayerSnapshot;

typedef struct {
    LIST(PlayerSnapshot) list;
    size_t bytes, cap;
    int doublings; /* of the work between them */
    int64_t work;  /* his instructions since the latest */
} PlayerSnapshots;

/* After his main, or one of his moves. */
void player_snapshots_note(PlayerSnapshots *player_snapshots, Player *player, int moves, int tick);
/* Drops those of more moves. */
void player_snapshots_keep(PlayerSnapshots *player_snapshots, int moves);
