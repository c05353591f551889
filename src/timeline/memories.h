/* Copies of what Lambda-Man's program remembered, every so often, so that after a change he lives through
 * only a short past again. All zeros but `cap` has none; memories_keep() with -1 frees them. */
#pragma once

#include "game/player.h"

typedef struct {
    int moves; /* that he had made, the last on this tick: */
    int tick;
    size_t bytes;
    void *saved;
} Memory;

typedef struct {
    LIST(Memory) list;
    size_t bytes, cap;
    int doublings; /* of the work between them */
    int64_t work;  /* his instructions since the latest */
} Memories;

/* After his main, or one of his moves. */
void memories_note(Memories *memories, Player *player, int moves, int tick);
/* Drops those of more moves. */
void memories_keep(Memories *memories, int moves);
