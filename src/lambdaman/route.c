#include "lambdaman/route.h"

#include "base/random.h"

int route_tie_winner(uint64_t seed) {
    Random random = random_stream(seed, 0);
    return random_below(&random, DIRECTION_COUNT);
}

void route_start(Route *route, const Game *game, uint64_t seed) {
    const size_t squares = (size_t)game->setup.maze->width * (size_t)game->setup.maze->height;
    route_free(route);
    route->marks = xcalloc(squares, sizeof(RouteMark));
    route->queue = xcalloc(squares, sizeof(Pose));
    route->first = route_tie_winner(seed);
}

void route_free(Route *route) {
    free(route->marks);
    free(route->queue);
    free(route->path.items);
    *route = (Route){0};
}

static RouteMark *mark_at(const Route *route, const Game *game, Pose pose) {
    return &route->marks[pose.y * game->setup.maze->width + pose.x];
}

static void trace_back(Route *route, const Game *game, Pose pose) {
    while (!same_square(pose, game->view.lambdaman)) {
        const uint8_t direction = mark_at(route, game, pose)->entered;
        pose = pose_after(pose, reverse(direction));
        pose.direction = direction;
        PUSH(route->path, pose);
    }
}

/* Ties always break the same way, so the rest of a route is the route from its next square. */
static void search(Route *route, const Game *game) {
    size_t count = 0;
    route->path.count = 0;
    route->squares_eaten = game->status.squares_eaten;
    route->hopeless = false;
    route->queue[count++] = game->view.lambdaman;
    mark_at(route, game, game->view.lambdaman)->search = ++route->search;
    for (size_t head = 0; head < count; head++) {
        const Pose here = route->queue[head];
        for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
            const int direction = (route->first + turn) % DIRECTION_COUNT;
            const Pose next = pose_after(here, direction);
            if (!(game->setup.maze->exits[here.y][here.x] >> direction & 1) ||
                mark_at(route, game, next)->search == route->search)
                continue;
            *mark_at(route, game, next) = (RouteMark){route->search, (uint8_t)direction};
            if (game->view.squares[next.y][next.x] == SQUARE_PILL) {
                trace_back(route, game, next);
                return;
            }
            route->queue[count++] = next;
        }
    }
    route->hopeless = true;
}

Direction route_next(Route *route, const Game *game) {
    const Pose here = game->view.lambdaman;
    const bool same_pills = route->squares_eaten == game->status.squares_eaten;
    const bool on_path = route->path.count && same_square(route->path.items[route->path.count - 1], here);
    const bool still_hopeless = route->hopeless && mark_at(route, game, here)->search == route->search;
    if (!same_pills || !(on_path || still_hopeless))
        search(route, game);
    return route->path.count ? route->path.items[--route->path.count].direction : STAY;
}
