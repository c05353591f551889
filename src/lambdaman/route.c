#include "lambdaman/route.h"

#include "base/random.h"

int route_tie_winner(uint64_t seed) {
    Random random = random_stream(seed, 0);
    return random_below(&random, DIRECTION_COUNT);
}

void route_start(Route *route, const Game *game, uint64_t seed) {
    const size_t squares = (size_t)game->setup.maze->height * MAX_SIDE;
    route_free(route);
    route->entered = xcalloc(squares, sizeof *route->entered);
    route->queue =
        xcalloc((size_t)game->setup.maze->width * (size_t)game->setup.maze->height + 1, sizeof *route->queue);
    route->first = route_tie_winner(seed);
}

void route_free(Route *route) {
    free(route->entered);
    free(route->queue);
    free(route->path.items);
    *route = (Route){0};
}

static void trace_back(Route *route, uint16_t square) {
    while (square != route->queue[0]) {
        const uint8_t direction = route->entered[square] - 1;
        square = index_after(square, reverse(direction));
        PUSH(route->path, (Pose){.x = (uint8_t)(square % MAX_SIDE),
                                 .y = (uint8_t)(square / MAX_SIDE),
                                 .direction = direction});
    }
}

/* A breadth-first search. Ties always break the same way, so the rest of a route is the route from its next
 * square, and can be reused. */
static void search(Route *route, const Game *game) {
    const uint8_t *const squares = (const uint8_t *)game->view.squares;
    const Maze *const maze = game->setup.maze;
    const unsigned first = (unsigned)route->first;
    uint8_t *const entered = route->entered;
    uint16_t *const queue = route->queue;
    for (size_t i = 0; i < route->queued; i++)
        entered[queue[i]] = 0;
    size_t queued = 1;
    size_t head = 0;
    queue[0] = square_index(game->view.lambdaman);
    entered[queue[0]] = 1;
    for (; head < queued && (!head || squares[queue[head]] != SQUARE_PILL); head++) {
        const uint16_t here = queue[head];
        const unsigned exits = exits_at(maze, here) & ~((unsigned)(head > 0) << reverse(entered[here] - 1));
        for (unsigned turns = (exits << DIRECTION_COUNT | exits) >> first & 15; turns; turns &= turns - 1) {
            const unsigned direction = (first + (unsigned)__builtin_ctz(turns)) % DIRECTION_COUNT;
            const uint16_t next = index_after(here, (int)direction);
            if (!entered[next]) {
                entered[next] = (uint8_t)(1 + direction);
                queue[queued++] = next;
            }
        }
    }
    route->queued = queued;
    route->path.count = 0;
    route->squares_eaten = game->status.squares_eaten;
    route->hopeless = head == queued;
    if (!route->hopeless)
        trace_back(route, queue[head]);
}

Direction route_next(Route *route, const Game *game) {
    const Pose here = game->view.lambdaman;
    const bool same_pills = route->squares_eaten == game->status.squares_eaten;
    const bool on_path = route->path.count && same_square(route->path.items[route->path.count - 1], here);
    const bool still_hopeless = route->hopeless && route->entered[square_index(here)];
    if (!same_pills || !(on_path || still_hopeless))
        search(route, game);
    return route->path.count ? route->path.items[--route->path.count].direction : STAY;
}
