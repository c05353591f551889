#include "game/game.h"

#include <string.h>

enum {
    LAMBDAMAN_PERIOD = 127,
    EATING_PERIOD = 137,
    FRIGHT_TICKS = 2540,
    TICKS_PER_SQUARE = 127 * 16,
    PILL_POINTS = 10,
    POWER_PILL_POINTS = 50,
    FIRST_GHOST_POINTS = 200,
    WORK_PER_RUN = 12,
    WORK_PER_TICK = 24,
};

/* The fruit appears and expires by turns. */
static const int fruit_ticks[] = {25400, 35560, 50800, 60960, NEVER};

const char *outcome_name(Outcome outcome) {
    static const char *const names[] = {"playing", "won", "lost", "stopped", "aborted"};
    return names[outcome];
}

int game_last_tick(const Game *game) {
    return TICKS_PER_SQUARE * game->setup.maze->width * game->setup.maze->height;
}

/* A fruit that the user has set lasts until the next expiry, if there is one. */
int game_fruit_end(const Game *game) {
    const size_t expiry = (size_t)game->status.fruit_timer | 1;
    return expiry < COUNT(fruit_ticks) ? fruit_ticks[expiry] : game_last_tick(game);
}

static bool in_fright(const Game *game) {
    return game->status.fright_end != NEVER;
}

static int ghost_period(const Game *game, int clock) {
    return (in_fright(game) ? 195 + 3 * clock : 130 + 2 * clock) * game->setup.slowdown;
}

/* Finds the next tick on which anything happens. */
static void schedule(Game *game) {
    Status *const status = &game->status;
    int next = MIN(status->fright_end, fruit_ticks[status->fruit_timer]);
    for (int clock = 0; clock <= LAMBDAMAN_CLOCK; clock++)
        next = MIN(next, status->clocks[clock]);
    status->next_tick = MIN(next, game_last_tick(game));
    if (!game_over(game) && status->next_tick > game->setup.until)
        status->outcome = OUTCOME_STOPPED;
}

void game_show_fruit(Game *game, bool present) {
    const Maze *const maze = game->setup.maze;
    game->status.fruit = present;
    if (maze->has_fruit)
        game->view.squares[maze->fruit.y][maze->fruit.x] = present ? SQUARE_FRUIT : SQUARE_EMPTY;
}

Maze *game_edit_maze(Game *game) {
    if (game->setup.maze != &game->edited)
        game->edited = *game->setup.maze;
    game->setup.maze = &game->edited;
    return &game->edited;
}

void game_draw_row(Game *game, int y) {
    const Maze *const maze = game->setup.maze;
    for (int x = 0; x < maze->width; x++)
        game->view.squares[y][x] = game->eaten[y][x / 8] >> x % 8 & 1 ? SQUARE_EMPTY : maze->squares[y][x];
}

void game_draw_squares(Game *game) {
    for (int y = 0; y < game->setup.maze->height; y++)
        game_draw_row(game, y);
    game_show_fruit(game, game->status.fruit);
}

/* This raises squares_eaten too, because that is how a player learns that his route is stale. */
void game_set_square(Game *game, int x, int y, Square square) {
    Status *const status = &game->status;
    Maze *const maze = game_edit_maze(game);
    const int old_fruit_row = maze->fruit.y;
    status->pills_left += (square == SQUARE_PILL) - (game->view.squares[y][x] == SQUARE_PILL);
    status->squares_eaten++;
    status->squares_set++;
    maze_set_square(maze, x, y, square);
    game->eaten[y][x / 8] &= (uint8_t) ~(1 << x % 8);
    game_draw_row(game, y);
    game_draw_row(game, old_fruit_row);
    game_show_fruit(game, square == SQUARE_FRUIT || (status->fruit && maze->has_fruit));
}

static void send_everyone_home(Game *game) {
    game->view.lambdaman = game->setup.maze->start;
    memcpy(game->view.ghosts, game->view.homes, sizeof game->view.ghosts);
}

Game *game_new(const Setup *setup) {
    const Maze *const maze = setup->maze;
    Game *const game = xcalloc(1, sizeof(Game) + (size_t)MAX(maze->ghost_count, 1) * sizeof(Ghost));
    game->setup = *setup;
    game->status = (Status){
        .running = NO_GHOST, .fright_end = NEVER, .lives = START_LIVES, .pills_left = maze->pill_count};
    for (int clock = 0; clock < GHOST_CLOCKS; clock++)
        game->status.clocks[clock] = clock < maze->ghost_count ? ghost_period(game, clock) : NEVER;
    game->status.clocks[LAMBDAMAN_CLOCK] = setup->has_lambdaman ? LAMBDAMAN_PERIOD : NEVER;
    game->view.has_lambdaman = setup->has_lambdaman;
    game->view.ghost_count = maze->ghost_count;
    memcpy(game->view.homes, maze->homes, sizeof maze->homes);
    memcpy(game->view.squares, maze->squares, (size_t)maze->height * MAX_SIDE);
    send_everyone_home(game);
    game_show_fruit(game, false);
    for (int ghost = 0; ghost < maze->ghost_count; ghost++)
        cpu_reset(&game->ghosts[ghost].cpu, ghost);
    for (unsigned exits = 0; exits < COUNT(game->turns); exits++)
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            for (int request = 0; request < DIRECTION_COUNT; request++)
                game->turns[exits][direction][request] = turn_for(exits, direction, request);
    schedule(game);
    return game;
}

Code *game_decode(const Setup *setup, Printer printer) {
    Code *const codes = xcalloc((size_t)setup->program_count, sizeof(Code));
    for (int i = 0; i < setup->program_count; i++)
        code_decode(&codes[i], setup->programs[i]->code, setup->programs[i]->length, NULL, printer);
    return codes;
}

void game_begin_tick(Game *game) {
    Status *const status = &game->status;
    unsigned due = 0;
    for (int clock = 0; clock <= LAMBDAMAN_CLOCK; clock++)
        due |= (unsigned)(status->clocks[clock] == status->next_tick) << clock;
    status->tick = status->next_tick;
    status->due = (uint8_t)due;
    status->happened = 0;
    status->work += WORK_PER_TICK;
}

static int next_due(unsigned due, int count, int ghost) {
    due %= 1U << GHOST_CLOCKS;
    if (!due)
        return NO_GHOST;
    ghost += __builtin_ctz((due | due << GHOST_CLOCKS) >> (unsigned)ghost % GHOST_CLOCKS);
    return ghost < count ? ghost : NO_GHOST;
}

int game_next_due(const Game *game, int ghost) {
    return next_due(game->status.due, game->view.ghost_count, ghost);
}

Turn game_turn(const Game *game, int ghost) {
    const Pose pose = game->view.ghosts[ghost];
    return game
        ->turns[game->setup.maze->exits[pose.y][pose.x]][pose.direction][game->ghosts[ghost].cpu.request];
}

bool game_overrules(const Game *game, int ghost) {
    return game->ghosts[ghost].cpu.asked & (game_turn(game, ghost).rule != RULE_GRANTED);
}

inline void game_begin_run(Game *game, int ghost) {
    Ghost *const state = &game->ghosts[ghost];
    game->status.running = ghost;
    state->executed += state->cpu.steps;
    state->runs++;
    cpu_begin_run(&state->cpu, game->view.ghosts[ghost].direction);
}

inline void game_end_run(Game *game, int ghost) {
    Ghost *const state = &game->ghosts[ghost];
    game->status.work += state->cpu.steps + (uint64_t)WORK_PER_RUN;
    state->overruled += game_overrules(game, ghost);
    if (state->cpu.end != RUN_HALTED) {
        state->overruns += state->cpu.end == RUN_BUDGET;
        state->faults += state->cpu.end != RUN_BUDGET;
        game->status.happened |= HAPPENED_BAD_RUN;
    }
}

static void advance(Pose *pose, uint8_t direction, bool open) {
    static const int8_t steps[DIRECTION_COUNT][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    pose->direction = direction;
    if (open) {
        pose->x = (uint8_t)(pose->x + steps[direction][0]);
        pose->y = (uint8_t)(pose->y + steps[direction][1]);
    }
}

static void move_lambdaman(Game *game) {
    Pose *const pose = &game->view.lambdaman;
    if (game->status.lambdaman_request != STAY)
        advance(pose, game->status.lambdaman_request,
                game->setup.maze->exits[pose->y][pose->x] >> game->status.lambdaman_request & 1);
    const bool eating = is_food(game->view.squares[pose->y][pose->x]);
    game->status.clocks[LAMBDAMAN_CLOCK] += eating ? EATING_PERIOD : LAMBDAMAN_PERIOD;
    game->status.lambdaman_moves++;
}

/* Returns whether one of them has stepped onto Lambda-Man's square. */
static bool move_ghosts(Game *game, int clock) {
    const Pose lambdaman = game->view.lambdaman;
    const int count = game->view.ghost_count;
    bool met = false;
    for (int ghost = clock; ghost < count; ghost += GHOST_CLOCKS) {
        const Turn turn = game_turn(game, ghost);
        Pose pose = game->view.ghosts[ghost];
        advance(&pose, turn.direction, turn.rule != RULE_WALLED_IN);
        game->view.ghosts[ghost] = pose;
        met |= same_square(pose, lambdaman);
    }
    game->status.clocks[clock] += ghost_period(game, clock);
    return met;
}

const char *const point_source_names[POINT_SOURCES] = {"pills", "power_pills", "fruit", "ghosts", "bonus"};

static int64_t saturating_sum(int64_t total, int64_t more) {
    return __builtin_add_overflow(total, more, &total) ? INT64_MAX : total;
}

/* A source is credited with what the score really gains, so the sources add up even once it has saturated. */
static void score(Game *game, PointSource source, int64_t points) {
    Status *const status = &game->status;
    const int64_t gain = saturating_sum(status->score, points) - status->score;
    status->points[source] = saturating_sum(status->points[source], gain);
    status->score += gain;
}

static void frighten(Game *game, int ticks) {
    game->status.fright_end = game->status.tick + ticks;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        if (game->view.ghosts[ghost].vitality == VITALITY_STANDARD)
            game->view.ghosts[ghost].vitality = VITALITY_FRIGHT;
}

static void start_fright(Game *game) {
    frighten(game, FRIGHT_TICKS);
    game->status.ghosts_eaten = 0;
    game->status.happened |= HAPPENED_FRIGHT;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        game->view.ghosts[ghost].direction = reverse(game->view.ghosts[ghost].direction);
}

static void end_fright(Game *game) {
    game->status.fright_end = NEVER;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        game->view.ghosts[ghost].vitality = VITALITY_STANDARD;
}

void game_set_fright(Game *game, int ticks) {
    if (!in_fright(game))
        game->status.ghosts_eaten = 0;
    if (ticks)
        frighten(game, ticks);
    else
        end_fright(game);
    game->status.displaced = true;
    if (game->status.running == NO_GHOST)
        schedule(game);
}

static int fruit_points(const Maze *maze) {
    static const int by_level[] = {100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000};
    const int level = (maze->width * maze->height + 99) / 100;
    return by_level[MIN(level, (int)COUNT(by_level)) - 1];
}

static void eat(Game *game) {
    const Pose pose = game->view.lambdaman;
    const uint8_t square = game->view.squares[pose.y][pose.x];
    if (square == SQUARE_FRUIT) {
        score(game, FROM_FRUIT, fruit_points(game->setup.maze));
        game_show_fruit(game, false);
    }
    if (square != SQUARE_PILL && square != SQUARE_POWER_PILL)
        return;
    game->view.squares[pose.y][pose.x] = SQUARE_EMPTY;
    game->eaten[pose.y][pose.x / 8] |= (uint8_t)(1 << pose.x % 8);
    game->status.squares_eaten++;
    game->status.pills_left -= square == SQUARE_PILL;
    if (square == SQUARE_PILL) {
        score(game, FROM_PILLS, PILL_POINTS);
        return;
    }
    score(game, FROM_POWER_PILLS, POWER_PILL_POINTS);
    start_fright(game);
}

static void eat_ghost(Game *game, int ghost) {
    const int doublings = game->status.ghosts_eaten++;
    const bool fits = doublings < 63 && INT64_MAX >> doublings >= FIRST_GHOST_POINTS;
    score(game, FROM_GHOSTS, fits ? (int64_t)FIRST_GHOST_POINTS << doublings : INT64_MAX);
    game->view.ghosts[ghost] = game->view.homes[ghost];
    game->view.ghosts[ghost].vitality = VITALITY_INVISIBLE;
}

static void begin_collision(Game *game) {
    memset(game->status.met, 0, sizeof game->status.met);
    game->collision.lambdaman = game->view.lambdaman;
    memcpy(game->collision.ghosts, game->view.ghosts, (size_t)game->view.ghost_count * sizeof(Pose));
}

static void swap_poses(Pose *a, Pose *b) {
    const Pose first = *a;
    *a = *b;
    *b = first;
}

void game_swap_collision(Game *game) {
    swap_poses(&game->view.lambdaman, &game->collision.lambdaman);
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        swap_poses(&game->view.ghosts[ghost], &game->collision.ghosts[ghost]);
}

static void collide(Game *game) {
    Status *const status = &game->status;
    const Pose lambdaman = game->view.lambdaman;
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++) {
        const Pose pose = game->view.ghosts[ghost];
        if (__builtin_expect(!same_square(pose, lambdaman), 1) || pose.vitality == VITALITY_INVISIBLE)
            continue;
        if (!game_has_collision(game))
            begin_collision(game);
        status->happened |= in_fright(game) ? HAPPENED_EATEN : HAPPENED_DEATH;
        status->met[ghost / 8] |= (uint8_t)(1 << ghost % 8);
        status->collision = lambdaman;
        if (in_fright(game))
            eat_ghost(game, ghost);
    }
    if (status->happened & HAPPENED_DEATH && --status->lives > 0)
        send_everyone_home(game);
}

static void check_for_end(Game *game) {
    Status *const status = &game->status;
    if (status->pills_left == 0 && game->view.has_lambdaman) {
        status->outcome = OUTCOME_WON;
        int64_t bonus = 0;
        score(game, FROM_BONUS,
              __builtin_mul_overflow(status->score, status->lives, &bonus) ? INT64_MAX : bonus);
    } else if (status->lives == 0 || status->tick == game_last_tick(game)) {
        status->outcome = OUTCOME_LOST;
    }
}

void game_end_tick(Game *game) {
    Status *const status = &game->status;
    bool may_meet = status->displaced || game_is_due(game, LAMBDAMAN_CLOCK);
    if (game_is_due(game, LAMBDAMAN_CLOCK))
        move_lambdaman(game);
    for (unsigned due = status->due % (1U << GHOST_CLOCKS); due; due &= due - 1)
        may_meet |= move_ghosts(game, __builtin_ctz(due));
    if (status->tick == status->fright_end) {
        end_fright(game);
        may_meet = true;
    }
    if (status->tick == fruit_ticks[status->fruit_timer])
        game_show_fruit(game, status->fruit_timer++ % 2 == 0 && game->setup.maze->has_fruit);
    if (game->view.has_lambdaman) {
        eat(game);
        if (may_meet)
            collide(game);
    }
    status->running = NO_GHOST;
    status->displaced = false;
    check_for_end(game);
    schedule(game);
}

void game_run_ghosts(Game *game, const Code *codes) {
    const unsigned programs = (unsigned)game->setup.program_count;
    const unsigned due = game->status.due; /* local copies need no reloading after a ghost's writes */
    const int count = game->view.ghost_count;
    for (int ghost = next_due(due, count, 0); ghost != NO_GHOST; ghost = next_due(due, count, ghost + 1)) {
        game_begin_run(game, ghost);
        cpu_run(&game->ghosts[ghost].cpu, programs == 1 ? codes : &codes[(unsigned)ghost % programs],
                &game->view, BUDGET);
        game_end_run(game, ghost);
    }
}

void game_finish_tick(Game *game, const Code *codes) {
    game_run_ghosts(game, codes);
    game_end_tick(game);
}
