#include "timeline/player_log.h"

#include <string.h>

static void drop_lines(PlayerLog *log, size_t index) {
    char **const lines = &log->runs.items[index].lines;
    log->bytes -= *lines ? strlen(*lines) : 0;
    free(*lines);
    *lines = NULL;
}

void player_log_add(PlayerLog *log, Player *player) {
    if (!player->has_program || !player->keeps_dbug_lines)
        return;
    PUSH(log->runs, player->latest);
    log->bytes += player->latest.lines ? strlen(player->latest.lines) : 0;
    player->latest.lines = NULL;
    while (log->bytes > MAX_LOGGED_BYTES)
        drop_lines(log, log->oldest++);
}

void player_log_keep(PlayerLog *log, size_t count) {
    while (log->runs.count > count)
        drop_lines(log, --log->runs.count);
    log->oldest = MIN(log->oldest, count);
}
