/* Each of the longest runs begins a climb. Its first maze is a window round the ghost, in which everyone
 * starts where they stood at that run. A try moves a wall, a ghost, Lambda-Man or a power pill, and plays a
 * few moves. It is kept if its longest run is no shorter. Every maze obeys the contest's constraints, and
 * every run is played from the start of its game, so what is found can really happen. */
#include "testing/worse_run.h"

#include <string.h>

#include "analysis/check.h"
#include "arena/pool.h"
#include "base/interrupt.h"
#include "base/random.h"

enum { SIDE = 17, MOST_GHOSTS = 4, MOVES = 8, TRIES = 1200, NEAR_GHOST = 5, LONGEST_MOVE = 140 };

/* A maze's text, with its newlines. */
typedef union {
    char rows[SIDE][SIDE + 1];
    char text[SIDE * (SIDE + 1)];
} Sketch;

typedef struct {
    Sketch sketch;
    Moment end; /* of its longest run; step 0 if it has none */
    Pose ghost; /* at that run */
} Attempt;

typedef struct {
    const Tournament *tournament;
    const Tally *tally;
    const Program *program;
    Lambdaman *lambdaman;
    Attempt best[DEAREST_KEPT];
    int tries[DEAREST_KEPT];
} WorseRunSearch;

static char symbol_of(Square square) {
    return SQUARE_CHARACTERS[square];
}

static char *square_at(Sketch *sketch, Pose pose) {
    return &sketch->rows[pose.y][pose.x];
}

static Pose random_square(Random *random, Pose centre, int reach) {
    const int x = centre.x - reach + random_below(random, 2 * reach + 1);
    const int y = centre.y - reach + random_below(random, 2 * reach + 1);
    return (Pose){.x = (uint8_t)MAX(1, MIN(x, SIDE - 2)), .y = (uint8_t)MAX(1, MIN(y, SIDE - 2))};
}

/* Puts something on the pill that is nearest to a square, which may be outside the window. */
static void put_near(Sketch *sketch, int x, int y, Square square) {
    char *nearest = NULL;
    int least = INT32_MAX;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            if (sketch->rows[row][column] == symbol_of(SQUARE_PILL) &&
                abs(column - x) + abs(row - y) < least) {
                least = abs(column - x) + abs(row - y);
                nearest = &sketch->rows[row][column];
            }
    if (nearest)
        *nearest = symbol_of(square);
}

/* Opens all of the window that can be reached from that square. */
static void copy_corridors(Sketch *sketch, const Maze *maze, int left, int top, Pose pose) {
    if (pose.x < 1 || pose.y < 1 || pose.x > SIDE - 2 || pose.y > SIDE - 2 ||
        *square_at(sketch, pose) != symbol_of(SQUARE_WALL) ||
        !maze_is_open(maze, left + pose.x, top + pose.y))
        return;
    *square_at(sketch, pose) = symbol_of(SQUARE_PILL);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        copy_corridors(sketch, maze, left, top, pose_after(pose, direction));
}

static Sketch sketch_of(const Game *game, int ghost) {
    const View *const view = &game->view;
    const int left = MAX(0, MIN(view->ghosts[ghost].x - SIDE / 2, game->setup.maze->width - SIDE));
    const int top = MAX(0, MIN(view->ghosts[ghost].y - SIDE / 2, game->setup.maze->height - SIDE));
    Sketch sketch;
    for (int y = 0; y < SIDE; y++) {
        memset(sketch.rows[y], symbol_of(SQUARE_WALL), SIDE);
        sketch.rows[y][SIDE] = '\n';
    }
    copy_corridors(
        &sketch, game->setup.maze, left, top,
        (Pose){.x = (uint8_t)(view->ghosts[ghost].x - left), .y = (uint8_t)(view->ghosts[ghost].y - top)});
    put_near(&sketch, view->lambdaman.x - left, view->lambdaman.y - top, SQUARE_LAMBDAMAN);
    for (int i = 0; i < MOST_GHOSTS; i++) {
        const Pose other = view->ghosts[(ghost ^ i) % view->ghost_count];
        put_near(&sketch, other.x - left, other.y - top, SQUARE_GHOST);
    }
    put_near(&sketch, 0, 0, SQUARE_FRUIT);
    put_near(&sketch, view->lambdaman.x - left, view->lambdaman.y - top, SQUARE_POWER_PILL);
    return sketch;
}

/* Returns false if it has changed nothing. */
static bool alter(Sketch *sketch, Pose ghost, Random *random) {
    const bool is_near = random_below(random, 2);
    const Pose centre = is_near ? ghost : (Pose){.x = SIDE / 2, .y = SIDE / 2};
    char *const here = square_at(sketch, random_square(random, centre, is_near ? NEAR_GHOST : SIDE / 2));
    const char wall = symbol_of(SQUARE_WALL);
    const char pill = symbol_of(SQUARE_PILL);
    if (*here == wall || (*here == pill && random_below(random, 2))) {
        *here = *here == wall ? pill : wall;
        return true;
    }
    const char moved = symbol_of((const Square[]){SQUARE_GHOST, SQUARE_GHOST, SQUARE_LAMBDAMAN,
                                                  SQUARE_POWER_PILL}[random_below(random, 4)]);
    char *from = NULL;
    int seen = 0;
    for (char *square = sketch->text; square < sketch->text + sizeof sketch->text; square++)
        if (*square == moved && random_below(random, ++seen) == 0)
            from = square;
    if (!from || *here != pill)
        return false;
    *from = pill;
    *here = moved;
    return true;
}

static void play(const WorseRunSearch *search, const Setup *setup, const Code *codes, Attempt *attempt) {
    Game *const game = game_new(setup);
    Player *const player = lambdaman_player(search->lambdaman, 0);
    player->start(player, game);
    while (!game_over(game) && game_open_tick(game, player)) {
        for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1)) {
            Cpu *const cpu = &game->ghosts[ghost].cpu;
            game_begin_run(game, ghost);
            cpu_run(cpu, &codes[ghost % setup->program_count], &game->view, BUDGET);
            if (game_program(game, ghost) == search->program && cpu->steps > attempt->end.step) {
                attempt->end = moment_of(game);
                attempt->ghost = game->view.ghosts[ghost];
            }
            game_end_run(game, ghost);
        }
        game_end_tick(game);
    }
    player_free(player);
    free(game);
}

/* Returns false if the contest would not allow the maze. */
static bool try_sketch(const WorseRunSearch *search, Setup setup, const Code *codes, Attempt *attempt) {
    Diagnostics ignored = {0};
    Maze *const maze = maze_parse(
        source_from_bytes("", attempt->sketch.text, sizeof attempt->sketch.text, &ignored), true, &ignored);
    const bool is_legal = maze && maze->has_fruit && has_legal_shape(maze);
    setup.maze = maze;
    attempt->end = (Moment){0};
    if (is_legal)
        play(search, &setup, codes, attempt);
    maze_free(maze);
    diagnostics_free(&ignored);
    return is_legal;
}

static void climb(void *context, size_t index) {
    WorseRunSearch *const search = context;
    const Example *const start = &search->tally->dearest[index];
    Attempt *const best = &search->best[index];
    if (!start->ghosts)
        return;
    Match match;
    scheduled_game_open(&match, search->tournament, 0, start->game);
    Game *const game = play_up_to(&match, start->moment.tick);
    Code *const codes = game_decode(&match.setup, (Printer){0});
    Setup setup = match.setup;
    setup.has_lambdaman = true;
    setup.until = MOVES * LONGEST_MOVE * setup.slowdown;
    best->sketch = sketch_of(game, start->moment.ghost);
    Random random = random_stream(0, index);
    const bool can_start = try_sketch(search, setup, codes, best);
    for (int i = 0; can_start && i < TRIES && best->end.step < BUDGET && !interrupted; i++) {
        Attempt attempt = *best;
        bool is_altered = false;
        for (int changes = 1 + random_below(&random, 2); changes > 0; changes--)
            is_altered |= alter(&attempt.sketch, best->ghost, &random);
        if (!is_altered || !try_sketch(search, setup, codes, &attempt))
            continue;
        search->tries[index]++;
        if (attempt.end.step >= best->end.step)
            *best = attempt;
    }
    free(codes);
    free(game);
    scheduled_game_close(&match, search->tournament, start->game);
}

WorseRun find_worse_run(const Tournament *tournament, int program, const Tally *tally, int threads) {
    Diagnostics none = {0};
    WorseRunSearch search = {.tournament = tournament,
                             .tally = tally,
                             .program = tournament->entrants.items[0]->programs[program],
                             .lambdaman = lambdaman_open(WORSE_RUN_PLAYER, &none)};
    run_jobs(&(Jobs){.count = DEAREST_KEPT, .threads = threads, .run = climb, .context = &search});
    WorseRun worst = {0};
    const Attempt *best = search.best;
    for (int i = 0; i < DEAREST_KEPT; i++) {
        worst.tries += search.tries[i];
        if (search.best[i].end.step > best->end.step)
            best = &search.best[i];
    }
    worst.end = best->end;
    if (best->end.step)
        worst.maze = xstrndup(best->sketch.text, sizeof best->sketch.text);
    lambdaman_free(search.lambdaman);
    return worst;
}
