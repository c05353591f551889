/* The players `greedy` and `cautious`. The cautious one takes only a step after which he can still outrun
 * every ghost, and of those the one nearest to food. He looks a fixed number of moves ahead, so the size of
 * the maze does not matter. */
#include "base/random.h"
#include "lambdaman/players.h"
#include "lambdaman/route.h"

enum {
    HORIZON = 12, /* moves */
    WINDOW = 64,  /* squares are stored modulo this, which is more than he and the ghosts can span */
    HIS_PERIOD = 137,
    GHOST_PERIOD = 130,
    /* What a find is worth, in moves that he would walk for it. */
    PILL_WORTH = HORIZON + 1,
    FRUIT_WORTH = 3 * HORIZON,
    PREY_WORTH = 4 * HORIZON,
};

typedef struct {
    int move;                      /* the move that the next three are for */
    int arrivals[DIRECTION_COUNT]; /* ticks until a ghost can be here, by the way it then faces */
    int danger;                    /* the least of those, but not before fright ends */
    bool prey;
    int search;
} Sight;

typedef struct {
    Pose pose;
    int time;
} Visit;

typedef struct {
    Player player;
    uint64_t seed;
    Route route;
    int move, search;
    LIST(Visit) queue;
    Sight sights[WINDOW][WINDOW];
} Seeker;

typedef struct {
    int escape; /* moves that he can surely survive */
    int worth;
} Prospect;

static Sight *sight_at(Seeker *self, Pose pose) {
    Sight *const sight = &self->sights[pose.y % WINDOW][pose.x % WINDOW];
    if (sight->move != self->move)
        *sight = (Sight){self->move, {NEVER, NEVER, NEVER, NEVER}, NEVER, false, 0};
    return sight;
}

static bool threaten(Seeker *self, const Game *game, Pose pose, int time) {
    Sight *const sight = sight_at(self, pose);
    if (time >= sight->arrivals[pose.direction])
        return false;
    sight->arrivals[pose.direction] = time;
    sight->danger = MIN(sight->danger, MAX(time, game_fright_left(game)));
    return true;
}

/* Marks all that the ghost can reach in time, given that it cannot turn round. */
static void spread_threat(Seeker *self, const Game *game, int ghost) {
    const int period = GHOST_PERIOD * game->setup.slowdown;
    const int first_move = game->status.clocks[ghost % GHOST_CLOCKS] - game->status.tick;
    threaten(self, game, game->view.ghosts[ghost], 0);
    self->queue.count = 0;
    PUSH(self->queue, (Visit){game->view.ghosts[ghost], first_move});
    for (size_t head = 0; head < self->queue.count; head++) {
        const Visit visit = self->queue.items[head];
        const unsigned exits = game->setup.maze->exits[visit.pose.y][visit.pose.x];
        const unsigned onward = exits & ~(1U << reverse(visit.pose.direction));
        for (unsigned ways = onward ? onward : exits; ways && visit.time <= HORIZON * HIS_PERIOD;
             ways &= ways - 1) {
            const Pose next = pose_after(visit.pose, __builtin_ctz(ways));
            if (apart(next, game->view.lambdaman) + visit.time / period <= 2 * HORIZON + 1 &&
                threaten(self, game, next, visit.time))
                PUSH(self->queue, (Visit){next, visit.time + period});
        }
    }
}

/* Returns whether there is anything but pills to think of. */
static bool look_around(Seeker *self, const Game *game) {
    const Pose here = game->view.lambdaman;
    bool company = game->status.fruit && apart(game->setup.maze->fruit, here) <= HORIZON;
    self->move++;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        const Pose pose = game->view.ghosts[ghost];
        if (apart(pose, here) > 2 * HORIZON)
            continue;
        company = true;
        sight_at(self, pose)->prey |= pose.vitality == VITALITY_FRIGHT;
        if (game_fright_left(game) <= HORIZON * HIS_PERIOD)
            spread_threat(self, game, ghost);
    }
    return company;
}

static int worth_of(const Game *game, const Sight *sight, Pose pose, int moves) {
    const uint8_t square = game->view.squares[pose.y][pose.x];
    if (sight->prey && (moves + 2) * HIS_PERIOD < game_fright_left(game))
        return PREY_WORTH - moves;
    if (square == SQUARE_FRUIT)
        return FRUIT_WORTH - moves;
    return square == SQUARE_PILL || (square == SQUARE_POWER_PILL && !game_fright_left(game))
               ? PILL_WORTH - moves
               : 0;
}

static Prospect explore(Seeker *self, const Game *game, int direction) {
    Prospect prospect = {0};
    self->search++;
    self->queue.count = 0;
    PUSH(self->queue, (Visit){pose_after(game->view.lambdaman, direction), 1});
    for (size_t head = 0; head < self->queue.count; head++) {
        const Visit visit = self->queue.items[head];
        Sight *const sight = sight_at(self, visit.pose);
        const bool power = game->view.squares[visit.pose.y][visit.pose.x] == SQUARE_POWER_PILL;
        if (sight->search == self->search || sight->danger <= (visit.time - power) * HIS_PERIOD)
            continue;
        sight->search = self->search;
        /* He can wait out the horizon on any square that no ghost reaches. */
        prospect.escape =
            MAX(prospect.escape, power ? HORIZON : MIN(HORIZON, (sight->danger - 1) / HIS_PERIOD));
        prospect.worth = MAX(prospect.worth, worth_of(game, sight, visit.pose, visit.time));
        for (unsigned ways = game->setup.maze->exits[visit.pose.y][visit.pose.x];
             ways && visit.time < HORIZON; ways &= ways - 1)
            PUSH(self->queue, (Visit){pose_after(visit.pose, __builtin_ctz(ways)), visit.time + 1});
    }
    return prospect;
}

static Direction move_cautiously(Player *player, const Game *game) {
    Seeker *const self = (Seeker *)player;
    const Pose here = game->view.lambdaman;
    const Direction to_pill = route_next(&self->route, game);
    if (!look_around(self, game))
        return to_pill;
    Random random = random_stream(self->seed, (uint64_t)game->status.lambdaman_moves);
    Direction best = STAY;
    int best_rank = -1;
    for (unsigned ways = game->setup.maze->exits[here.y][here.x]; ways; ways &= ways - 1) {
        const Direction direction = (Direction)__builtin_ctz(ways);
        const Prospect prospect = explore(self, game, (int)direction);
        const int appeal = prospect.worth ? prospect.worth + 1 : direction == to_pill;
        const int rank = (prospect.escape * 256 + appeal) * 256 + random_below(&random, 256);
        if (rank > best_rank) {
            best = direction;
            best_rank = rank;
        }
    }
    return best;
}

static Direction move_greedily(Player *player, const Game *game) {
    return route_next(&((Seeker *)player)->route, game);
}

static void start(Player *player, const Game *game) {
    Seeker *const self = (Seeker *)player;
    route_start(&self->route, game, self->seed);
}

static void release(Player *player) {
    Seeker *const self = (Seeker *)player;
    route_free(&self->route);
    free(self->queue.items);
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
