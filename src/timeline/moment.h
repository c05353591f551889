/* A place in a game's time, and a goal that a motion heads for. Both are plain values. */
#pragma once

#include "game/game.h"

/* `step` instructions of that ghost's run are done. With NO_GHOST, the whole tick is. */
typedef struct {
    int tick, ghost, step;
} Moment;

#define ORIGIN ((Moment){0, NO_GHOST, 0})
#define END_OF_TIME ((Moment){NEVER, NO_GHOST, 0})

static inline Moment moment_of(const Game *game) {
    const int ghost = game->status.running;
    return (Moment){game->status.tick, ghost, ghost == NO_GHOST ? 0 : game->ghosts[ghost].cpu.steps};
}

static inline int64_t moment_rank(Moment moment) {
    return (int64_t)moment.tick << 24 | moment.ghost << 12 | moment.step;
}

static inline bool is_before(Moment a, Moment b) {
    return moment_rank(a) < moment_rank(b);
}

static inline bool same_moment(Moment a, Moment b) {
    return moment_rank(a) == moment_rank(b);
}

static inline Moment earlier_of(Moment a, Moment b) {
    return is_before(a, b) ? a : b;
}

static inline Moment later_of(Moment a, Moment b) {
    return is_before(a, b) ? b : a;
}

/* Whether the ghost is about to execute an instruction. */
static inline bool is_running(const Game *game, int ghost) {
    return game->status.running == ghost && game->ghosts[ghost].cpu.end == RUN_GOING;
}

/* Whether its run on this tick has begun, so that its move is still to come. */
static inline bool is_about_to_move(const Game *game, int ghost) {
    return game->status.running != NO_GHOST && ghost <= game->status.running &&
           game_is_due(game, ghost % GHOST_CLOCKS);
}

static inline int64_t instructions_done(const Ghost *ghost) {
    return (int64_t)ghost->executed + ghost->cpu.steps;
}

typedef struct {
    char text[32];
} MomentName;

/* TICK:GHOST:STEP, or TICK:end. */
MomentName moment_name(Moment moment);
bool moment_parse(const char *text, Moment *moment);

/* A tick with a collision or a power pill. */
typedef struct {
    int tick;
    uint8_t events;
} Landmark;

typedef LIST(Landmark) Landmarks;

typedef enum {
    GOAL_MOMENT,      /* the first moment that is not before `moment` */
    GOAL_RUN,         /* the start of the ghost's run number `count`, from 1 */
    GOAL_INSTRUCTION, /* just before its instruction number `count`, from 0 */
} GoalKind;

typedef struct {
    GoalKind kind;
    Moment moment;
    int ghost;
    int64_t count;
    bool is_uninterruptible; /* Ctrl-C is ignored until it is reached */
} Goal;

static inline Goal at_moment(Moment moment) {
    return (Goal){.kind = GOAL_MOMENT, .moment = moment};
}

static inline Goal at_run(int ghost, int64_t run) {
    return (Goal){.kind = GOAL_RUN, .ghost = ghost, .count = run};
}

static inline Goal at_instruction(int ghost, int64_t instruction) {
    return (Goal){.kind = GOAL_INSTRUCTION, .ghost = ghost, .count = instruction};
}

static inline Goal uninterruptible(Goal goal) {
    goal.is_uninterruptible = true;
    return goal;
}

static inline bool goal_reached(const Goal *goal, const Game *game) {
    if (goal->kind == GOAL_MOMENT)
        return !is_before(moment_of(game), goal->moment);
    const Ghost *const ghost = &game->ghosts[goal->ghost];
    return is_running(game, goal->ghost) &&
           (goal->kind == GOAL_RUN ? ghost->runs : instructions_done(ghost)) >= goal->count;
}

/* Whether playing on from `now` leads to the goal. `ghost` is the state of the goal's ghost then. */
bool goal_is_ahead(const Goal *goal, Moment now, const Ghost *ghost);
