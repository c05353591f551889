#include "timeline/replay.h"

enum { REQUEST_ABORTED = 255 }; /* logged in place of a direction, if Lambda-Man's program ended the game */
enum { TICKS_PER_PROGRESS = 256 };

typedef struct {
    Timeline *timeline;
    Game *game;
    Goal goal;
    Observer *observer;
    const Code *code; /* for the present run, or null until it is chosen */
    size_t change;    /* the next to apply */
    Moment change_moment;
    uint64_t kept_work; /* when the latest recent snapshot was taken */
} Replay;

static void find_change(Replay *replay, size_t index) {
    replay->change = index;
    replay->change_moment =
        index < replay->timeline->changes.count ? replay->timeline->changes.items[index].moment : END_OF_TIME;
}

static void begin_stride(const Replay *replay, Stride stride) {
    if (replay->observer->before_stride)
        replay->observer->before_stride(replay->observer, replay->game, stride);
}

static inline void end_stride(Replay *replay, Stride stride) {
    Observer *const observer = replay->observer;
    if (observer->after_stride && stride != STRIDE_UNTRAPPED)
        observer->after_stride(observer, replay->game, stride);
    while (replay->change_moment.tick == replay->game->status.tick &&
           same_moment(replay->change_moment, moment_of(replay->game))) {
        change_apply(&replay->timeline->changes.items[replay->change], replay->game);
        find_change(replay, replay->change + 1);
        replay->code = NULL;
    }
    if (observer->after_changes)
        observer->after_changes(observer, replay->game);
}

static void keep_recent(Replay *replay) {
    history_keep_recent(&replay->timeline->history, replay->game);
    replay->kept_work = replay->game->status.work;
}

static void finish_tick(Replay *replay) {
    Timeline *const timeline = replay->timeline;
    History *const history = &timeline->history;
    const Status *const status = &replay->game->status;
    if (status->happened & (HAPPENED_COLLISION | HAPPENED_FRIGHT) &&
        (!timeline->landmarks.count ||
         timeline->landmarks.items[timeline->landmarks.count - 1].tick < status->tick))
        PUSH(timeline->landmarks, (Landmark){status->tick, status->happened});
    if (status->work >= history->next_work)
        history_extend(history, replay->game, timeline->requests.capacity + timeline->player_snapshots.bytes);
    else if (history->interval > history->closest && status->work >= replay->kept_work + history->closest)
        keep_recent(replay);
    end_stride(replay, STRIDE_WORLD);
}

static void next_run_or_tick_end(Replay *replay, int first_ghost) {
    const int ghost = game_next_due(replay->game, first_ghost);
    if (ghost == NO_GHOST) {
        game_end_tick(replay->game);
        finish_tick(replay);
        return;
    }
    game_begin_run(replay->game, ghost);
    replay->code = NULL;
    end_stride(replay, STRIDE_WORLD);
}

static int step_of(Moment moment, const Game *game) {
    return moment.tick == game->status.tick && moment.ghost == game->status.running ? moment.step : BUDGET;
}

static int step_limit(const Replay *replay) {
    const Game *const game = replay->game;
    const Goal *const goal = &replay->goal;
    int64_t limit = goal->kind == GOAL_MOMENT ? step_of(goal->moment, game) : BUDGET;
    if (goal->kind == GOAL_INSTRUCTION && goal->ghost == game->status.running)
        limit = goal->count - (int64_t)game->ghosts[goal->ghost].executed;
    return (int)MIN(MIN(limit, BUDGET), step_of(replay->change_moment, game));
}

static void execute(Replay *replay, int ghost) {
    Game *const game = replay->game;
    Observer *const observer = replay->observer;
    Cpu *const cpu = &game->ghosts[ghost].cpu;
    if (!replay->code)
        replay->code = observer->choose_code ? observer->choose_code(observer, game)
                                             : &replay->timeline->codes[ghost % game->setup.program_count];
    const Stride stride = trap_springs(cpu, replay->code, &game->view) ? STRIDE_TRAPPED : STRIDE_UNTRAPPED;
    if (stride == STRIDE_TRAPPED) {
        begin_stride(replay, stride);
        cpu_step(cpu, replay->code, &game->view);
    } else if (observer->run_untrapped) {
        observer->run_untrapped(observer, game, replay->code, step_limit(replay));
    } else {
        cpu_run(cpu, replay->code, &game->view, step_limit(replay));
    }
    if (cpu->end != RUN_GOING)
        game_end_run(game, ghost);
    end_stride(replay, stride);
}

static bool start_player(const Replay *replay, const Game *origin) {
    Timeline *const timeline = replay->timeline;
    const atomic_int *const interrupted =
        replay->goal.is_uninterruptible ? NULL : timeline->progress_hooks.interrupted;
    timeline->player->interrupted = interrupted;
    timeline->player->start(timeline->player, origin);
    if (interrupted && *interrupted)
        return false;
    if (timeline->log.runs.count == 0)
        player_log_add(&timeline->log, timeline->player);
    player_snapshots_note(&timeline->player_snapshots, timeline->player, 0, 0);
    return true;
}

/* Brings Lambda-Man up to the present, before he is asked for a new move. If a future was dropped, a player
 * with memory has seen moves that no longer happen. He is then restored from his latest snapshot, or started
 * again, and is fed the game from there on. Returns false if it was interrupted. */
static bool prepare_player(const Replay *replay) {
    Timeline *const timeline = replay->timeline;
    if (timeline->player_moves >= 0)
        return true;
    const size_t count = timeline->player_snapshots.list.count;
    const PlayerSnapshot latest =
        count ? timeline->player_snapshots.list.items[count - 1] : (PlayerSnapshot){0};
    Game *const game = game_new(&timeline->setup);
    if (latest.saved)
        timeline->player->restore(timeline->player, latest.saved);
    bool finished = latest.saved || start_player(replay, game);
    timeline->player_moves = replay->game->status.lambdaman_moves;
    if (finished && timeline->player->restore && timeline->player_moves > latest.moves) {
        const Goal latest_tick = at_moment((Moment){latest.tick, NO_GHOST, 0});
        Goal goal = at_moment(moment_of(replay->game));
        goal.is_uninterruptible = replay->goal.is_uninterruptible;
        timeline->catch_up_game = game;
        timeline->catch_up_from = latest.moves;
        timeline_restore(timeline, history_find(&timeline->history, &latest_tick), game);
        finished = timeline_play(timeline, game, goal, NULL);
        timeline->catch_up_game = NULL;
    }
    if (!finished)
        timeline->player_moves = -1;
    free(game);
    return finished;
}

static uint8_t steering_for(const Timeline *timeline, int move) {
    size_t count = timeline->steerings.count;
    while (count && timeline->steerings.items[count - 1].move > move)
        count--;
    return count ? timeline->steerings.items[count - 1].direction : STAY;
}

/* A new move is asked of the player and logged. An old one comes from the log, unless he is catching up. */
static void decide(Timeline *timeline, Game *game) {
    const int move = game->status.lambdaman_moves;
    if ((size_t)move == timeline->requests.count) {
        timeline->player->steering = steering_for(timeline, move);
        player_decide(timeline->player, game);
        player_log_add(&timeline->log, timeline->player);
        player_snapshots_note(&timeline->player_snapshots, timeline->player, move + 1, game->status.tick);
        timeline->player_moves = move + 1;
        PUSH(timeline->requests, game_over(game) ? REQUEST_ABORTED : game->status.lambdaman_request);
    } else if (game == timeline->catch_up_game && move >= timeline->catch_up_from) {
        player_decide(timeline->player, game);
    } else if (timeline->requests.items[move] == REQUEST_ABORTED) {
        game->status.outcome = OUTCOME_ABORTED;
    } else {
        game->status.lambdaman_request = timeline->requests.items[move];
    }
}

static bool goal_may_be_in_next_tick(const Goal *goal, const Game *game) {
    const int tick = game->status.next_tick;
    if (goal->kind == GOAL_MOMENT)
        return is_before(goal->moment, (Moment){tick, NO_GHOST, 0});
    const Ghost *const ghost = &game->ghosts[goal->ghost];
    return game->status.clocks[goal->ghost % GHOST_CLOCKS] == tick &&
           (goal->kind == GOAL_RUN ? ghost->runs + 1 >= goal->count
                                   : instructions_done(ghost) + BUDGET > goal->count);
}

/* Returns false if the user has interrupted the play. */
static bool report_progress(const Replay *replay) {
    const ProgressHooks *const hooks = &replay->timeline->progress_hooks;
    if (replay->goal.is_uninterruptible)
        return true;
    if (hooks->progress && ++replay->timeline->ticks_played % TICKS_PER_PROGRESS == 0)
        hooks->progress(hooks->context, replay->game);
    return !is_interrupted(hooks);
}

static bool open_tick(Replay *replay) {
    Timeline *const timeline = replay->timeline;
    Game *const game = replay->game;
    const Status *const status = &game->status;
    const bool asks = status->clocks[LAMBDAMAN_CLOCK] == status->next_tick &&
                      (size_t)status->lambdaman_moves == timeline->requests.count;
    if (!report_progress(replay) || (asks && !prepare_player(replay)))
        return false;
    const bool near_goal = goal_may_be_in_next_tick(&replay->goal, game);
    /* Stepping near a goal replays this tick again and again, so a snapshot is kept here. It cannot be taken
     * once a change of this tick has been applied. */
    if (near_goal &&
        !(replay->change && timeline->changes.items[replay->change - 1].moment.tick == status->tick))
        keep_recent(replay);
    const bool whole =
        replay->observer->tick_codes && !near_goal && replay->change_moment.tick > status->next_tick;
    begin_stride(replay, STRIDE_WORLD);
    game_begin_tick(game);
    if (game_is_due(game, LAMBDAMAN_CLOCK)) {
        decide(timeline, game);
        if (replay->observer->decided)
            replay->observer->decided(replay->observer, game);
    }
    if (game_over(game))
        return true;
    if (whole) {
        game_finish_tick(game, replay->observer->tick_codes);
        finish_tick(replay);
    } else {
        next_run_or_tick_end(replay, 0);
    }
    return true;
}

bool timeline_play(Timeline *timeline, Game *game, Goal goal, Observer *observer) {
    Observer nobody = {.tick_codes = timeline->codes};
    Replay replay = {.timeline = timeline,
                     .game = game,
                     .goal = goal,
                     .observer = observer ? observer : &nobody,
                     .kept_work = game->status.work};
    const Moment now = moment_of(game);
    find_change(&replay, timeline_first_change(timeline, (Moment){now.tick, now.ghost, now.step + 1}));
    while (!game_over(game) && !replay.observer->stop && !goal_reached(&goal, game)) {
        const int ghost = game->status.running;
        if (ghost == NO_GHOST) {
            if (!open_tick(&replay))
                return false;
        } else if (game->ghosts[ghost].cpu.end == RUN_GOING) {
            execute(&replay, ghost);
        } else {
            begin_stride(&replay, STRIDE_WORLD);
            next_run_or_tick_end(&replay, ghost + 1);
        }
    }
    return true;
}

bool timeline_seek(Timeline *timeline, Cursor *cursor, Goal goal) {
    const Snapshot *const snapshot = history_find(&timeline->history, &goal);
    const Moment now = moment_of(cursor->game);
    if (cursor->generation != timeline->generation || is_before(now, snapshot_moment(snapshot)) ||
        !goal_is_ahead(&goal, now, &cursor->game->ghosts[goal.ghost]))
        timeline_restore(timeline, snapshot, cursor->game);
    cursor->generation = timeline->generation;
    return timeline_play(timeline, cursor->game, goal, NULL);
}

bool timeline_search_back(Timeline *timeline, Cursor *cursor, Moment *end, Moment floor, Observer *observer) {
    cursor->generation = timeline->generation;
    while (!observer->found && is_before(ORIGIN, *end) && !is_before(*end, floor)) {
        const Goal earlier = at_moment((Moment){end->tick - 1, NO_GHOST, 0});
        const Snapshot *const snapshot = history_find(&timeline->history, &earlier);
        const Moment start = snapshot_moment(snapshot);
        timeline_restore(timeline, snapshot, cursor->game);
        if (!timeline_play(timeline, cursor->game, at_moment(*end), observer))
            return false;
        *end = start;
    }
    return true;
}
