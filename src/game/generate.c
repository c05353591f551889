/* Corridors run along a lattice of rooms: single squares that are two apart, so no 2 by 2 area can be open. A
 * door joins two neighbouring rooms. A random spanning tree of doors connects every room, and more doors, at
 * most of its dead ends and in its long corridors, add the loops. */
#include "game/generate.h"

#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "game/maze.h"

enum {
    MIN_SIDE = 5,
    DEAD_END_KEPT_ONE_IN = 3,
    LONGEST_CORRIDOR = 4, /* in rooms */
    SQUARES_PER_POWER_PILL = 60
};

typedef struct {
    int x, y;
} Spot;

typedef struct {
    int width, height, columns, rows;
    Random random;
    uint8_t doors[MAX_SIDE / 2][MAX_SIDE / 2]; /* a bit for each direction */
    char squares[MAX_SIDE][MAX_SIDE];
} Builder;

static const char prefix[] = "random:";

bool is_random_maze(const char *name) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

bool maze_size_parse(const char *size, MazePlan *plan, Text *error) {
    const size_t cross = strcspn(size, "xX");
    char *const width = xstrndup(size, cross);
    const bool valid = size[cross] && parse_number(width, MIN_SIDE, MAX_SIDE, &plan->width) &&
                       parse_number(size + cross + 1, MIN_SIDE, MAX_SIDE, &plan->height);
    free(width);
    return valid ||
           fail_with(error, "a maze's size is WxH, each from %d to %d, not '%s'", MIN_SIDE, MAX_SIDE, size);
}

bool maze_plan_parse(const char *name, MazePlan *plan, Text *error) {
    char *const copy = xstrdup(name + strlen(prefix));
    char *rest = copy;
    const char *const size = strsep(&rest, ":");
    const char *const seed = strsep(&rest, ":");
    *plan = (MazePlan){.ghosts = USUAL_GHOSTS};
    bool valid = maze_size_parse(size, plan, error);
    const bool has_seed = valid && seed && parse_number(seed, 0, INT64_MAX, &plan->seed);
    const bool complete = has_seed && (!rest || parse_number(rest, 0, MAX_GHOSTS, &plan->ghosts));
    if (valid && !complete)
        valid = fail_with(
            error, "a random maze is random:WxH:SEED or random:WxH:SEED:GHOSTS, with at most %d ghosts",
            MAX_GHOSTS);
    free(copy);
    return valid;
}

/* A room's coordinate in the maze. An even side has a square to spare, which widens the gap in the middle. */
static int square_of(int room, int rooms, int side) {
    return 1 + 2 * room + (side % 2 == 0 && room >= rooms / 2);
}

static Spot room_square(const Builder *builder, Spot room) {
    return (Spot){square_of(room.x, builder->columns, builder->width),
                  square_of(room.y, builder->rows, builder->height)};
}

static Spot beside(Spot spot, int direction) {
    return (Spot){spot.x + step_x(direction), spot.y + step_y(direction)};
}

/* A random closed door of the room, or -1. */
static int pick_door(Builder *builder, Spot room, bool to_new_room) {
    int doors[DIRECTION_COUNT];
    int count = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Spot next = beside(room, direction);
        if (next.x >= 0 && next.y >= 0 && next.x < builder->columns && next.y < builder->rows &&
            !(builder->doors[room.y][room.x] >> direction & 1) &&
            !(to_new_room && builder->doors[next.y][next.x]))
            doors[count++] = direction;
    }
    return count ? doors[random_below(&builder->random, count)] : -1;
}

static void open_door(Builder *builder, Spot room, int direction) {
    const Spot next = beside(room, direction);
    builder->doors[room.y][room.x] |= (uint8_t)(1 << direction);
    builder->doors[next.y][next.x] |= (uint8_t)(1 << reverse(direction));
    const Spot from = room_square(builder, room);
    const Spot to = room_square(builder, next);
    for (int y = MIN(from.y, to.y); y <= MAX(from.y, to.y); y++)
        for (int x = MIN(from.x, to.x); x <= MAX(from.x, to.x); x++)
            builder->squares[y][x] = '.';
}

static void carve_tree(Builder *builder) {
    LIST(Spot) path = {0};
    PUSH(path, (Spot){builder->columns / 2, builder->rows / 2});
    while (path.count) {
        const Spot room = path.items[path.count - 1];
        const int direction = pick_door(builder, room, true);
        if (direction < 0) {
            path.count--;
            continue;
        }
        open_door(builder, room, direction);
        PUSH(path, beside(room, direction));
    }
    free(path.items);
}

static int door_count(const Builder *builder, Spot room) {
    return __builtin_popcount(builder->doors[room.y][room.x]);
}

/* How many rooms with no choice lie in a row with this one, counting only a few each way. */
static int corridor_length(const Builder *builder, Spot start) {
    int length = 1;
    for (unsigned ways = builder->doors[start.y][start.x]; ways; ways &= ways - 1) {
        int direction = __builtin_ctz(ways);
        Spot room = beside(start, direction);
        for (int count = 0; count < LONGEST_CORRIDOR && door_count(builder, room) == 2; count++, length++) {
            direction = __builtin_ctz(builder->doors[room.y][room.x] & ~(1U << reverse(direction)));
            room = beside(room, direction);
        }
    }
    return length;
}

static bool wants_door(Builder *builder, Spot room, bool shortening) {
    if (shortening)
        return door_count(builder, room) == 2 && corridor_length(builder, room) > LONGEST_CORRIDOR;
    return door_count(builder, room) == 1 && random_below(&builder->random, DEAD_END_KEPT_ONE_IN) != 0;
}

static bool same_spot(Spot a, Spot b) {
    return a.x == b.x && a.y == b.y;
}

/* Opens dead ends or, if `shortening`, long corridors. The first door does not depend on chance, so that
 * there is always a loop. The room `kept` stays a dead end. */
static void add_doors(Builder *builder, Spot kept, bool shortening) {
    bool looped = shortening;
    for (int index = 0; index < builder->rows * builder->columns; index++) {
        const Spot room = {index % builder->columns, index / builder->columns};
        if (same_spot(room, kept) || (looped && !wants_door(builder, room, shortening)))
            continue;
        const int direction = pick_door(builder, room, false);
        if (direction >= 0 && !same_spot(beside(room, direction), kept)) {
            open_door(builder, room, direction);
            looped = true;
        }
    }
}

/* One dead end is kept, except in the smallest mazes, which have no space for both that and a loop. */
static void add_loops(Builder *builder) {
    Spot kept = {-1, -1};
    for (int index = 0; index < builder->rows * builder->columns && builder->rows * builder->columns > 6;
         index++)
        if (door_count(builder, (Spot){index % builder->columns, index / builder->columns}) == 1)
            kept = (Spot){index % builder->columns, index / builder->columns};
    add_doors(builder, kept, false);
    add_doors(builder, kept, true);
}

static int distance(Spot a, Spot b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Puts the character on a random free square. With `avoided`, it picks the furthest of four from there. */
static Spot put(Builder *builder, Spot *free_squares, int *count, char character, const Spot *avoided) {
    int chosen = random_below(&builder->random, *count);
    for (int tries = 0; avoided && tries < 3; tries++) {
        const int other = random_below(&builder->random, *count);
        if (distance(free_squares[other], *avoided) > distance(free_squares[chosen], *avoided))
            chosen = other;
    }
    const Spot spot = free_squares[chosen];
    free_squares[chosen] = free_squares[--*count];
    builder->squares[spot.y][spot.x] = character;
    return spot;
}

static bool place_contents(Builder *builder, int64_t wanted_ghosts, Text *error) {
    Spot *const free_squares = xcalloc((size_t)builder->width * (size_t)builder->height, sizeof(Spot));
    int count = 0;
    for (int y = 0; y < builder->height; y++)
        for (int x = 0; x < builder->width; x++)
            if (builder->squares[y][x] == '.')
                free_squares[count++] = (Spot){x, y};
    const int power_pills = 1 + count / SQUARES_PER_POWER_PILL;
    const int room = count - power_pills - 3; /* Lambda-Man, the fruit and a pill */
    const int64_t ghosts = wanted_ghosts == USUAL_GHOSTS ? MIN(4, room) : wanted_ghosts;
    if (ghosts <= room) {
        const Spot start = put(builder, free_squares, &count, '\\', NULL);
        put(builder, free_squares, &count, '%', NULL);
        for (int i = 0; i < ghosts; i++)
            put(builder, free_squares, &count, '=', &start);
        for (int i = 0; i < power_pills; i++)
            put(builder, free_squares, &count, 'o', NULL);
    }
    free(free_squares);
    return ghosts <= room || fail_with(error, "this maze has room for %d ghosts, not %" PRId64, room, ghosts);
}

bool maze_generate(const MazePlan *plan, Text *out) {
    Builder *const builder = xcalloc(1, sizeof *builder);
    builder->width = (int)plan->width;
    builder->height = (int)plan->height;
    builder->columns = (builder->width - 1) / 2;
    builder->rows = (builder->height - 1) / 2;
    builder->random = random_stream((uint64_t)plan->seed, 0);
    memset(builder->squares, '#', sizeof builder->squares);
    carve_tree(builder);
    add_loops(builder);
    const bool placed = place_contents(builder, plan->ghosts, out);
    for (int y = 0; placed && y < builder->height; y++)
        text_printf(out, "%.*s\n", builder->width, builder->squares[y]);
    free(builder);
    return placed;
}
