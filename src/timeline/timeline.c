#include "timeline/timeline.h"

Timeline *timeline_new(const Setup *setup, Player *player, size_t cap) {
    Timeline *const timeline = xcalloc(1, sizeof *timeline);
    Game *const origin = game_new(setup);
    *timeline = (Timeline){.setup = *setup,
                           .codes = game_decode(setup, (Printer){0}),
                           .player = player,
                           .player_moves = -1,
                           .player_snapshots.cap = cap / 8,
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
    free(timeline->requests.items);
    player_log_keep(&timeline->log, 0);
    free(timeline->log.runs.items);
    player_snapshots_keep(&timeline->player_snapshots, -1);
    free(timeline->player_snapshots.list.items);
    free(timeline->changes.items);
    free(timeline->steerings.items);
    free(timeline->landmarks.items);
    free(timeline);
}

Cursor timeline_cursor(const Timeline *timeline) {
    return (Cursor){game_new(&timeline->setup), 0};
}

size_t timeline_bytes(const Timeline *timeline) {
    return history_bytes(&timeline->history) + timeline->requests.capacity + timeline->player_snapshots.bytes;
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

/* A changed maze belongs to its game, and a snapshot holds no maze. So the squares that the user had set by
 * then are set again, on the game's own copy. */
static void restore_maze(const Timeline *timeline, Game *game) {
    if (!game->status.squares_set && game->setup.maze == timeline->setup.maze)
        return;
    game->setup.maze = timeline->setup.maze;
    for (size_t i = 0, count = timeline_first_change(timeline, moment_of(game)); i < count; i++) {
        const Change *const change = &timeline->changes.items[i];
        if (change->kind == CHANGE_SQUARE)
            maze_set_square(game_edit_maze(game), change->pose.x, change->pose.y, (Square)change->value);
    }
    game_draw_squares(game);
}

/* A snapshot is taken before the changes of its moment, so that it stays valid if the user adds more
 * there. */
void timeline_restore(const Timeline *timeline, const Snapshot *snapshot, Game *game) {
    snapshot_restore(snapshot, game);
    restore_maze(timeline, game);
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
    timeline->requests.count = (size_t)moves;
    player_log_keep(&timeline->log, (size_t)moves + 1);
    player_snapshots_keep(&timeline->player_snapshots, moves);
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

bool timeline_replace_steerings(Timeline *timeline, Cursor *cursor, const Steerings *steerings) {
    Steerings *const own = &timeline->steerings;
    bool same = own->count == steerings->count;
    for (size_t i = 0; same && i < own->count; i++)
        same = own->items[i].move == steerings->items[i].move &&
               own->items[i].direction == steerings->items[i].direction;
    if (same)
        return false;
    const size_t changes = timeline->changes.count;
    drop_future(timeline, ORIGIN, 0);
    timeline->changes.count = changes;
    own->count = 0;
    for (size_t i = 0; i < steerings->count; i++)
        PUSH(*own, steerings->items[i]);
    cursor->generation = timeline->generation;
    return true;
}

size_t timeline_shared_changes(const Timeline *timeline, const Changes *changes) {
    const Changes *const own = &timeline->changes;
    size_t same = 0;
    while (same < own->count && same < changes->count &&
           change_same(&own->items[same], &changes->items[same]))
        same++;
    return same;
}

Moment timeline_replace_changes(Timeline *timeline, const Changes *changes) {
    Changes *const own = &timeline->changes;
    const size_t same = timeline_shared_changes(timeline, changes);
    if (same == own->count && same == changes->count)
        return END_OF_TIME;
    const Moment first_difference =
        earlier_of(same < own->count ? own->items[same].moment : END_OF_TIME,
                   same < changes->count ? changes->items[same].moment : END_OF_TIME);
    const Goal before = at_moment((Moment){MAX(first_difference.tick - 1, 0), NO_GHOST, 0});
    const Snapshot *const snapshot = history_find(&timeline->history, &before);
    const Moment kept = snapshot_moment(snapshot);
    drop_future(timeline, kept, snapshot_status(snapshot)->lambdaman_moves);
    own->count = 0;
    for (size_t i = 0; i < changes->count; i++)
        PUSH(*own, changes->items[i]);
    return kept;
}
