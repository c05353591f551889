/* What each run of Lambda-Man's program did, kept because replay never runs it again. Run 0 is his main, and
 * run N decides his Nth move. A PlayerLog owns its lines; player_log_keep() with 0 releases them. */
#pragma once

#include "game/player.h"

enum { MAX_LOGGED_BYTES = 16 << 20 };

typedef struct {
    LIST(PlayerRun) runs;
    size_t bytes;
    size_t oldest; /* the runs before this one have lost their lines, to stay within MAX_LOGGED_BYTES */
} PlayerLog;

/* Takes over the player's latest run, if he has a program and takes notes. */
void player_log_add(PlayerLog *log, Player *player);
/* Drops all but the first `count` runs. */
void player_log_keep(PlayerLog *log, size_t count);
