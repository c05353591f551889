#include "timeline/timeline.h"

Timeline *timeline_new(const Setup *setup, Player *player, size_t cap) {
    Timeline *const timeline = xcalloc(1, sizeof *timeline);
    Game *const origin = game_new(setup);
    *timeline = (Timeline){.setup = *setup,
                           .codes = game_decode(setup, (Printer){0}),
                           .player = player,
                           .player_moves = -1,
                           .furthest = ORIGIN,
                           .generation = 1};
    history_init(&timeline->history, origin, cap);
    free(origin);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    history_free(&timeline->history);
    player_free(timeline->player);
    free(timeline->codes);
    free(timeline->wishes.items);
    player_log_keep(&timeline->log, 0);
    free(timeline->log.runs.items);
    free(timeline->changes.items);
    free(timeline->steerings.items);
    free(timeline->landmarks.items);
    free(timeline);
}

Cursor timeline_cursor(const Timeline *timeline) {
    return (Cursor){game_new(&timeline->setup), 0};
}

size_t timeline_bytes(const Timeline *timeline) {
    return history_bytes(&timeline->history) + timeline->wishes.capacity;
}

size_t timeline_first_change(const Timeline *timeline, Moment moment) {
    size_t low = 0;
    for (size_t high = timeline->changes.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (is_before(timeline->changes.items[middle].moment, moment))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A snapshot is taken before the changes of its moment, so that later ones can join them. */
void timeline_restore(const Timeline *timeline, const Snapshot *snapshot, Game *game) {
    snapshot_restore(snapshot, game);
    for (size_t i = timeline_first_change(timeline, moment_of(game));
         i < timeline->changes.count && same_moment(timeline->changes.items[i].moment, moment_of(game)); i++)
        change_apply(&timeline->changes.items[i], game);
}

int moves_decided(const Game *game) {
    return game->status.lambdaman_moves +
           (game->status.running != NO_GHOST && game_is_due(game, LAMBDAMAN_CLOCK));
}

static void drop_future(Timeline *timeline, Moment now, int moves) {
    history_drop_after(&timeline->history, now);
    timeline->changes.count = timeline_first_change(timeline, (Moment){now.tick, now.ghost, now.step + 1});
    timeline->wishes.count = (size_t)moves;
    player_log_keep(&timeline->log, (size_t)moves + 1);
    if (timeline->player_moves > moves)
        timeline->player_moves = -1;
    while (
        timeline->landmarks.count &&
        is_before(now, (Moment){timeline->landmarks.items[timeline->landmarks.count - 1].tick, NO_GHOST, 0}))
        timeline->landmarks.count--;
    timeline->furthest = now;
    timeline->generation++;
}

void timeline_change(Timeline *timeline, Cursor *cursor, Change change) {
    change.moment = moment_of(cursor->game);
    drop_future(timeline, change.moment, moves_decided(cursor->game));
    PUSH(timeline->changes, change);
    change_apply(&change, cursor->game);
    cursor->generation = timeline->generation;
}

void timeline_steer(Timeline *timeline, Cursor *cursor, Steering steering) {
    drop_future(timeline, moment_of(cursor->game), moves_decided(cursor->game));
    while (timeline->steerings.count &&
           timeline->steerings.items[timeline->steerings.count - 1].move >= steering.move)
        timeline->steerings.count--;
    PUSH(timeline->steerings, steering);
    cursor->generation = timeline->generation;
}

void timeline_drop_changes(Timeline *timeline) {
    timeline->changes.count = 0;
    drop_future(timeline, ORIGIN, 0);
}
