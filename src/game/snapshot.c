#include "game/snapshot.h"

#include <string.h>

/* `bytes` holds each ghost without its CPU's constants, then their poses, then a bit for each eaten
 * square. */
struct Snapshot {
    Status status;
    Pose lambdaman;
    uint8_t bytes[];
};

static const size_t ghost_size = offsetof(Ghost, cpu.cells) + CELL_COUNT;

static size_t row_size(const Game *game) {
    return ((size_t)game->setup.maze->width + 7) / 8;
}

size_t snapshot_size(const Game *game) {
    return sizeof(Snapshot) + (size_t)game->view.ghost_count * (ghost_size + sizeof(Pose)) +
           (size_t)game->setup.maze->height * row_size(game);
}

static uint8_t *pack(uint8_t *cursor, const void *bytes, size_t size) {
    memcpy(cursor, bytes, size);
    return cursor + size;
}

void snapshot_take(Snapshot *snapshot, const Game *game) {
    const size_t count = (size_t)game->view.ghost_count;
    uint8_t *cursor = snapshot->bytes;
    memcpy(&snapshot->status, &game->status, sizeof(Status));
    snapshot->lambdaman = game->view.lambdaman;
    for (size_t ghost = 0; ghost < count; ghost++)
        cursor = pack(cursor, &game->ghosts[ghost], ghost_size);
    cursor = pack(cursor, game->view.ghosts, count * sizeof(Pose));
    for (int y = 0; y < game->setup.maze->height; y++)
        cursor = pack(cursor, game->eaten[y], row_size(game));
}

static void restore_row(Game *game, int y, const uint8_t *eaten) {
    if (memcmp(game->eaten[y], eaten, row_size(game)) == 0)
        return;
    memcpy(game->eaten[y], eaten, row_size(game));
    game_draw_row(game, y);
}

void snapshot_restore(const Snapshot *snapshot, Game *game) {
    const size_t count = (size_t)game->view.ghost_count;
    const uint8_t *cursor = snapshot->bytes;
    memcpy(&game->status, &snapshot->status, sizeof(Status));
    game->view.lambdaman = snapshot->lambdaman;
    for (size_t ghost = 0; ghost < count; ghost++, cursor += ghost_size)
        memcpy(&game->ghosts[ghost], cursor, ghost_size);
    memcpy(game->view.ghosts, cursor, count * sizeof(Pose));
    cursor += count * sizeof(Pose);
    for (int y = 0; y < game->setup.maze->height; y++, cursor += row_size(game))
        restore_row(game, y, cursor);
    game_show_fruit(game, game->status.fruit);
}

const Status *snapshot_status(const Snapshot *snapshot) {
    return &snapshot->status;
}

void snapshot_ghost(const Snapshot *snapshot, int ghost, Ghost *out) {
    memcpy(out, snapshot->bytes + (size_t)ghost * ghost_size, ghost_size);
}
