/* The players `greedy` and `cautious`. The greedy one follows the route to the nearest pill.
 *
 * The cautious one looks HORIZON moves ahead, so the size of the maze does not matter. He first marks each
 * square in that range with its threat: the first of his moves on which a dangerous ghost can be there. He
 * then makes a breadth-first search from each first step, through the squares that he reaches before their
 * threat. That gives the step's prospect: how long he can surely survive, and the worth of the best food or
 * frightened ghost, less its distance. He takes the safest step, and of those the one that is worth most. */
#include <string.h>

#include "base/random.h"
#include "lambdaman/players.h"
#include "lambdaman/ranges.h"
#include "lambdaman/route.h"

enum {
    HORIZON = RANGE_MOVES,
    SPAN = 2 * HORIZON + 1, /* of the squares that he looks at */
    EATING_PERIOD = 137,    /* Lambda-Man's slowest */
    GHOST_PERIOD = 130,
    SAFE = HORIZON + 1, /* the threat to a square that no ghost reaches in time */
    /* What each thing is worth, in moves that he would walk for it. */
    PILL_WORTH = HORIZON + 1,
    FRUIT_WORTH = 3 * HORIZON,
    PREY_WORTH = 4 * HORIZON,
};

/* Only the squares within the horizon are kept up to date. */
typedef struct {
    uint8_t threat;
    uint8_t marks; /* PREY, and a bit for each first step whose search has been here */
} SquareState;

enum { PREY = 1 << DIRECTION_COUNT };

typedef struct {
    Player player;
    uint64_t seed;
    Route route;
    RangeCache ranges;
    int best_worth;                                 /* the most that anything in sight may be worth */
    SquareState nearby[MAX_SIDE * MAX_SIDE + SPAN]; /* by square_index(), with room for the end of a span */
} Seeker;

typedef struct {
    int escape; /* moves that he can surely survive */
    int worth;
} Prospect;

static uint8_t threat_after(const Game *game, int ticks) {
    return (uint8_t)MIN(SAFE, (MAX(ticks, game_fright_left(game)) + EATING_PERIOD - 1) / EATING_PERIOD);
}

/* Whether an earlier ghost nearby already has this pose. Its threat has been spread, and stands for both. */
static bool is_covered(const Game *game, int ghost, Pose pose) {
    for (int other = 0; other < ghost; other++) {
        const Pose taken = game->view.ghosts[other];
        if (same_square(taken, pose) && taken.direction == pose.direction)
            return apart(taken, game->view.lambdaman) <= 2 * HORIZON;
    }
    return false;
}

static void spread_threat(Seeker *self, const Game *game, int ghost) {
    const Pose pose = game->view.ghosts[ghost];
    const int first_move = game->status.clocks[ghost % GHOST_CLOCKS] - game->status.tick;
    SquareState *const nearby = self->nearby;
    uint8_t threats[RANGE_MOVES + 1];
    for (int moves = 0; moves <= RANGE_MOVES; moves++)
        threats[moves] = threat_after(game, first_move + moves * GHOST_PERIOD * game->setup.slowdown);
    nearby[square_index(pose)].threat = threat_after(game, 0);
    for (unsigned ways = ways_on(game->setup.maze, square_index(pose), pose.direction); ways;
         ways &= ways - 1) {
        const Pose next = pose_after(pose, __builtin_ctz(ways));
        size_t count = 0;
        const NearSquare *const range =
            is_covered(game, ghost, next) ? NULL : ranges_from(&self->ranges, game->setup.maze, next, &count);
        for (size_t i = 0; i < count; i++) {
            const NearSquare near = range[i];
            nearby[near.square].threat = MIN(nearby[near.square].threat, threats[near.moves]);
        }
    }
}

static void clear_nearby(Seeker *self, const Game *game) {
    const Pose here = game->view.lambdaman;
    SquareState row[SPAN];
    for (int x = 0; x < SPAN; x++)
        row[x] = (SquareState){SAFE};
    for (int y = MAX(here.y - HORIZON, 0); y <= MIN(here.y + HORIZON, game->setup.maze->height - 1); y++)
        memcpy(&self->nearby[y * MAX_SIDE + MAX(here.x - HORIZON, 0)], row, sizeof row);
}

static bool may_see_food(const Seeker *self, const Game *game) {
    const Pose here = game->view.lambdaman;
    const int left = MAX(here.x - HORIZON, 0);
    /* The route ignores a pill under him, which he could come back for. */
    bool found = self->route.path.count < HORIZON || game->view.squares[here.y][here.x] == SQUARE_PILL;
    for (int y = MAX(here.y - HORIZON, 0); !found && y <= MIN(here.y + HORIZON, game->setup.maze->height - 1);
         y++)
        found = memchr(&game->view.squares[y][left], SQUARE_POWER_PILL, (size_t)MIN(SPAN, MAX_SIDE - left));
    return found;
}

/* Marks the threats and the prey. Returns whether a ghost or the fruit is near. */
static bool look_around(Seeker *self, const Game *game) {
    const Pose here = game->view.lambdaman;
    bool is_near = game->status.fruit && apart(game->setup.maze->fruit, here) <= HORIZON;
    self->best_worth = is_near ? FRUIT_WORTH : PILL_WORTH * may_see_food(self, game);
    clear_nearby(self, game);
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        const Pose pose = game->view.ghosts[ghost];
        if (apart(pose, here) > 2 * HORIZON)
            continue;
        is_near = true;
        if (pose.vitality == VITALITY_FRIGHT && apart(pose, here) <= HORIZON) {
            self->nearby[square_index(pose)].marks = PREY;
            self->best_worth = PREY_WORTH;
        }
        if (game_fright_left(game) <= HORIZON * EATING_PERIOD)
            spread_threat(self, game, ghost);
    }
    return is_near;
}

/* Whether a search can stop: going further could neither improve its prospect, nor let it match the best so
 * far. `most` is the greatest worth that it could still find. */
static bool is_settled(Prospect prospect, Prospect best, int most) {
    return (prospect.escape == HORIZON && most <= prospect.worth) ||
           (best.escape == HORIZON && MAX(most, prospect.worth) < best.worth);
}

/* Searches from one first step. The inner loop uses masks, because its branches could not be predicted. */
static Prospect explore(Seeker *self, const Game *game, int direction, Prospect best) {
    const uint8_t worths[SQUARE_COUNT] = {[SQUARE_PILL] = PILL_WORTH,
                                          [SQUARE_FRUIT] = FRUIT_WORTH,
                                          [SQUARE_POWER_PILL] = game_fright_left(game) ? 0 : PILL_WORTH};
    const uint8_t *const squares = (const uint8_t *)game->view.squares;
    const Maze *const maze = game->setup.maze;
    const unsigned mark = 1U << direction;
    SquareState *const nearby = self->nearby;
    Prospect prospect = {0};
    uint16_t queue[(SPAN + 2) * (SPAN + 2)];
    size_t head = 0;
    size_t queued = 1;
    queue[0] = index_after(square_index(game->view.lambdaman), direction);
    nearby[queue[0]].marks |= (uint8_t)mark;
    for (int moves = 1;
         moves <= HORIZON && head < queued && !is_settled(prospect, best, self->best_worth - moves);
         moves++) {
        const int prey_worth = (moves + 2) * EATING_PERIOD < game_fright_left(game) ? PREY_WORTH : 0;
        const unsigned onward = moves < HORIZON ? ~0U : 0;
        for (const size_t end = queued; head < end; head++) {
            const uint16_t here = queue[head];
            const SquareState state = nearby[here];
            const int power = squares[here] == SQUARE_POWER_PILL;
            const int if_safe = -(state.threat > moves - power);
            const int worth = MAX(worths[squares[here]], prey_worth * (state.marks / PREY));
            const unsigned ways = exits_at(maze, here) & onward & (unsigned)if_safe;
            /* He can wait out the horizon on any square that no ghost reaches. */
            prospect.escape = MAX(prospect.escape, MAX(power * HORIZON, state.threat - 1) & if_safe);
            prospect.worth = MAX(prospect.worth, (worth - moves) & if_safe);
#pragma GCC unroll 4
            for (int way = 0; way < DIRECTION_COUNT; way++) {
                const uint16_t next = index_after(here, way);
                const unsigned is_new = ways >> way & ~(unsigned)nearby[next].marks >> direction & 1;
                queue[queued] = next;
                queued += is_new;
                nearby[next].marks |= (uint8_t)(is_new << direction);
            }
        }
    }
    return prospect;
}

/* The way to the nearest pill is tried first: it is likely to be best, which lets the other searches stop
 * early. */
static Direction move_cautiously(Player *player, const Game *game) {
    Seeker *const self = (Seeker *)player;
    const unsigned exits = exits_at(game->setup.maze, square_index(game->view.lambdaman));
    const Direction to_pill = route_next(&self->route, game);
    if (!look_around(self, game))
        return to_pill;
    Random random = random_stream(self->seed, (uint64_t)game->status.lambdaman_moves);
    int luck[DIRECTION_COUNT] = {0};
    for (unsigned ways = exits; ways; ways &= ways - 1)
        luck[__builtin_ctz(ways)] = random_below(&random, 256);
    Direction chosen = STAY;
    Prospect best = {0};
    int best_rank = -1;
    for (unsigned ways = exits; ways;) {
        const int direction = ways >> to_pill & 1 ? (int)to_pill : __builtin_ctz(ways);
        const Prospect prospect = explore(self, game, direction, best);
        const int appeal = prospect.worth ? prospect.worth + 1 : direction == (int)to_pill;
        /* Compares by escape, then appeal, then luck, then direction. */
        const int rank =
            ((prospect.escape * 256 + appeal) * 256 + luck[direction]) * DIRECTION_COUNT + LEFT - direction;
        ways &= ~(1U << direction);
        if (rank > best_rank) {
            chosen = (Direction)direction;
            best = prospect;
            best_rank = rank;
        }
    }
    return chosen;
}

static Direction move_greedily(Player *player, const Game *game) {
    return route_next(&((Seeker *)player)->route, game);
}

static void start(Player *player, const Game *game) {
    Seeker *const self = (Seeker *)player;
    route_start(&self->route, game, self->seed);
    ranges_free(&self->ranges);
}

static void release(Player *player) {
    Seeker *const self = (Seeker *)player;
    route_free(&self->route);
    ranges_free(&self->ranges);
}

static Player *seeker_new(Direction (*move)(Player *, const Game *), uint64_t seed) {
    Seeker *const self = xcalloc(1, sizeof *self);
    self->player = (Player){.start = start, .move = move, .release = release};
    self->seed = seed;
    return &self->player;
}

Player *cautious_new(uint64_t seed) {
    return seeker_new(move_cautiously, seed);
}

Player *greedy_new(uint64_t seed) {
    return seeker_new(move_greedily, seed);
}
