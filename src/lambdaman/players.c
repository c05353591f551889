#include "lambdaman/players.h"

#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "lambdaman/route.h"

typedef struct {
    Player player;
    uint64_t seed;
} SimplePlayer;

static void start_simply(Player *player, const Game *game) {
    (void)player;
    (void)game;
}

static Player *simple_player(Direction (*move)(Player *, const Game *), uint64_t seed) {
    SimplePlayer *const self = xcalloc(1, sizeof *self);
    *self = (SimplePlayer){{.start = start_simply, .move = move}, seed};
    return &self->player;
}

static unsigned exits_of_lambdaman(const Game *game) {
    return game->setup.maze->exits[game->view.lambdaman.y][game->view.lambdaman.x];
}

/* He turns back only at a dead end, or he would hardly get anywhere. */
static Direction move_randomly(Player *player, const Game *game) {
    Random random = random_stream(((SimplePlayer *)player)->seed, (uint64_t)game->status.lambdaman_moves);
    const unsigned exits = exits_of_lambdaman(game);
    const unsigned onward =
        game->status.lambdaman_moves ? exits & ~(1U << reverse(game->view.lambdaman.direction)) : exits;
    unsigned choices = onward ? onward : exits;
    for (int skipped = random_below(&random, __builtin_popcount(choices)); skipped > 0; skipped--)
        choices &= choices - 1;
    return choices ? (Direction)__builtin_ctz(choices) : DOWN;
}

static Direction stand_still(Player *player, const Game *game) {
    (void)player;
    (void)game;
    return STAY;
}

/* A turn that is typed early waits for its corner, as in the arcade. */
static Direction follow_keys(Player *player, const Game *game) {
    const uint8_t wanted = player->steering;
    const bool is_possible = wanted == STAY || exits_of_lambdaman(game) >> wanted & 1;
    return is_possible ? wanted : game->view.lambdaman.direction;
}

static Player *random_new(uint64_t seed) {
    return simple_player(move_randomly, seed);
}

static Player *still_new(uint64_t seed) {
    return simple_player(stand_still, seed);
}

static Player *keys_new(uint64_t seed) {
    return simple_player(follow_keys, seed);
}

static uint64_t whole_seed(uint64_t seed) {
    return seed;
}

static uint64_t tie_break(uint64_t seed) {
    return (uint64_t)route_tie_winner(seed);
}

const BuiltinPlayer builtin_players[] = {
    {"cautious", "finds pills, flees, and hunts in fright", whole_seed, cautious_new},
    {"greedy", "goes to the nearest pill and ignores the ghosts", tie_break, greedy_new},
    {"random", "turns at random", whole_seed, random_new},
    {"still", "never moves", NULL, still_new},
    {"keys", "follows the arrow keys, in the debugger", NULL, keys_new},
    {"none", "there is no Lambda-Man", NULL, NULL},
    {0},
};

const BuiltinPlayer *builtin_player_named(const char *name) {
    for (const BuiltinPlayer *builtin = builtin_players; builtin->name; builtin++)
        if (strcmp(name, builtin->name) == 0)
            return builtin;
    return NULL;
}

static void load_program(Lambdaman *lambdaman, Diagnostics *diagnostics) {
    if (!strpbrk(lambdaman->name, "./") && access(lambdaman->name, F_OK) != 0) {
        Text names = {0};
        for (const BuiltinPlayer *builtin = builtin_players; builtin->name; builtin++)
            text_printf(&names, "%s%s", names.length ? ", " : "", builtin->name);
        report_error(diagnostics, (Place){.file = lambdaman->name},
                     "no such file or Lambda-Man; the built-in ones are %s", text_string(&names));
        text_free(&names);
        return;
    }
    Source *const source = source_open(lambdaman->name, SOURCE_LAMBDAMAN, diagnostics);
    if (!source)
        return;
    const GccProgram program = gcc_parse(source, diagnostics);
    lambdaman->provenance = source->provenance;
    lambdaman->hash = source->hash;
    source_free(source);
    lambdaman->code = program.count ? gcc_decode(&program) : NULL;
    free(program.items);
}

Lambdaman *lambdaman_open(const char *name, Diagnostics *diagnostics) {
    Lambdaman *const lambdaman = xcalloc(1, sizeof *lambdaman);
    lambdaman->name = xstrdup(name);
    lambdaman->builtin = builtin_player_named(name);
    if (!lambdaman->builtin)
        load_program(lambdaman, diagnostics);
    if (lambdaman->builtin || lambdaman->code)
        return lambdaman;
    lambdaman_free(lambdaman);
    return NULL;
}

void lambdaman_free(Lambdaman *lambdaman) {
    if (!lambdaman)
        return;
    free(lambdaman->name);
    free(lambdaman->code);
    free(lambdaman);
}

bool lambdaman_is(const Lambdaman *lambdaman, const char *builtin_name) {
    return lambdaman->builtin && strcmp(lambdaman->builtin->name, builtin_name) == 0;
}

uint64_t lambdaman_identity(const Lambdaman *lambdaman, uint64_t seed) {
    const BuiltinPlayer *const builtin = lambdaman->builtin;
    if (!builtin)
        return lambdaman->hash;
    const uint64_t name = hash_bytes(HASH_START, builtin->name, strlen(builtin->name));
    return random_stream(name, builtin->variant ? builtin->variant(seed) : 0).state;
}

Player *lambdaman_player(const Lambdaman *lambdaman, uint64_t seed) {
    if (!lambdaman->builtin)
        return gcc_player_new(lambdaman->code);
    return lambdaman->builtin->create ? lambdaman->builtin->create(seed) : NULL;
}
