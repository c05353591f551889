/* A game at the end of a tick, packed small. The caller owns the bytes. */
#pragma once

#include "game/game.h"

typedef struct Snapshot Snapshot;

size_t snapshot_size(const Game *game);
void snapshot_take(Snapshot *snapshot, const Game *game);
/* The game must have the Setup of the one that was packed. */
void snapshot_restore(const Snapshot *snapshot, Game *game);

const Status *snapshot_status(const Snapshot *snapshot);
/* Unpacks one ghost. The constants that follow its CPU's cells are not filled in. */
void snapshot_ghost(const Snapshot *snapshot, int ghost, Ghost *out);
