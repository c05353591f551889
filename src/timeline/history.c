#include "timeline/history.h"

enum { WORK_PER_BYTE = 40 }; /* so that taking snapshots costs a few per cent of playing */

static Snapshot *take(const History *history, const Game *game) {
    Snapshot *const snapshot = checked(malloc(history->size));
    snapshot_take(snapshot, game);
    return snapshot;
}

static void plan_next(History *history) {
    history->next_work =
        snapshot_status(history->spaced.items[history->spaced.count - 1])->work + history->interval;
}

void history_init(History *history, const Game *origin, size_t cap) {
    const size_t size = snapshot_size(origin);
    *history = (History){.size = size,
                         .cap = cap,
                         .closest = WORK_PER_BYTE * size,
                         .interval = WORK_PER_BYTE * size,
                         .recent_limit = MIN(MAX_RECENT, cap / size / 4)};
    PUSH(history->spaced, take(history, origin));
    plan_next(history);
}

void history_free(History *history) {
    for (size_t i = 0; i < history->spaced.count; i++)
        free(history->spaced.items[i]);
    for (size_t i = 0; i < MAX_RECENT; i++)
        free(history->recent[i]);
    free(history->spaced.items);
}

size_t history_bytes(const History *history) {
    return (history->spaced.count + history->recent_limit) * history->size;
}

static void thin(History *history) {
    size_t kept = 0;
    for (size_t i = 0; i < history->spaced.count; i++)
        if (i % 2 == 0)
            history->spaced.items[kept++] = history->spaced.items[i];
        else
            free(history->spaced.items[i]);
    history->spaced.count = kept;
    history->interval *= 2;
}

/* An eighth of the cap is left for the allocator and the rest of the program. */
void history_extend(History *history, const Game *game, size_t other_bytes) {
    PUSH(history->spaced, take(history, game));
    while (history->spaced.count > 1 &&
           history_bytes(history) + history->size + other_bytes > history->cap / 8 * 7)
        thin(history);
    plan_next(history);
}

void history_keep_recent(History *history, const Game *game) {
    if (!history->recent_limit)
        return;
    for (size_t i = 0; i < history->recent_limit; i++)
        if (history->recent[i] && snapshot_status(history->recent[i])->tick == game->status.tick)
            return;
    Snapshot **const place = &history->recent[history->next_recent++ % history->recent_limit];
    if (*place)
        snapshot_take(*place, game);
    else
        *place = take(history, game);
}

static bool leads_to(const Snapshot *snapshot, const Goal *goal) {
    Ghost ghost;
    if (goal->kind != GOAL_MOMENT)
        snapshot_ghost(snapshot, goal->ghost, &ghost);
    return goal_is_ahead(goal, snapshot_moment(snapshot), goal->kind == GOAL_MOMENT ? NULL : &ghost);
}

const Snapshot *history_find(const History *history, const Goal *goal) {
    size_t low = 0;
    for (size_t high = history->spaced.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (leads_to(history->spaced.items[middle], goal))
            low = middle;
        else
            high = middle;
    }
    const Snapshot *best = history->spaced.items[low];
    for (size_t i = 0; i < history->recent_limit; i++) {
        const Snapshot *const recent = history->recent[i];
        if (recent && is_before(snapshot_moment(best), snapshot_moment(recent)) && leads_to(recent, goal))
            best = recent;
    }
    return best;
}

void history_drop_after(History *history, Moment moment) {
    while (is_before(moment, snapshot_moment(history->spaced.items[history->spaced.count - 1])))
        free(history->spaced.items[--history->spaced.count]);
    for (size_t i = 0; i < MAX_RECENT; i++)
        if (history->recent[i] && is_before(moment, snapshot_moment(history->recent[i]))) {
            free(history->recent[i]);
            history->recent[i] = NULL;
        }
    plan_next(history);
}
