#include "arena/search.h"

#include "base/interrupt.h"
#include "command/commands.h"

/* No game need be played past the best find so far. */
static void open_fixture(Search *search, Match *match, size_t entrant, size_t game) {
    fixture_open(match, search->tournament, entrant, game);
    pthread_mutex_lock(&search->lock);
    if (search->found)
        match->setup.until = MIN(match->setup.until, search->best.moments[0].tick);
    pthread_mutex_unlock(&search->lock);
}

static void conclude(Search *search, const Find *find, const Game *game) {
    pthread_mutex_lock(&search->lock);
    const int best_tick = search->best.moments[0].tick;
    search->aborted |= game->status.outcome == OUTCOME_ABORTED;
    if (find && (!search->found || find->moments[0].tick < best_tick ||
                 (find->moments[0].tick == best_tick && find->game < search->best.game))) {
        search->best = *find;
        search->found = true;
    }
    pthread_mutex_unlock(&search->lock);
}

/* A hunt only goes forwards, so it keeps no history. */
static Console *open_console(Match *match) {
    return console_new(match, false, 0, (FrontEnd){.attention = {.interrupted = &interrupted}});
}

static bool set_stops(Console *console, const Names *stops) {
    for (size_t i = 0; i < stops->count; i++) {
        const char *arguments = stops->items[i];
        const Command *const command = command_find(commands, &arguments, &console->error);
        if (command && command->run != run_break && command->run != run_watch && command->run != run_catch)
            return reject(console, "--stop takes a break, watch or catch command, not '%s'.", command->name);
        if (!command || !console_execute(console, stops->items[i]))
            return false;
    }
    return true;
}

bool search_accepts(const Tournament *tournament, const Names *stops, Text *error) {
    Match match;
    fixture_open(&match, tournament, 0, 0);
    bool accepted = match.maze->ghost_count || fail_with(error, "%s has no ghost.", match.maze->source->name);
    if (accepted) {
        Console *const console = open_console(&match);
        accepted = set_stops(console, stops) || fail_with(error, "%s", text_string(&console->error));
        console_free(console);
    }
    fixture_close(&match, tournament, 0);
    return accepted;
}

static void hunt(void *context, size_t game) {
    Search *const search = context;
    Match match;
    open_fixture(search, &match, 0, game);
    Console *const console = match.maze->ghost_count ? open_console(&match) : NULL;
    if (console && set_stops(console, search->stops)) {
        session_restart(console->session);
        const bool hit = session_move(console->session, MOTION_CONTINUE, false, 1) == ARRIVED_AT_STOP;
        conclude(search, hit ? &(Find){.game = game, .moments = {session_now(console->session)}} : NULL,
                 session_game(console->session));
    }
    if (console)
        console_free(console);
    fixture_close(&match, search->tournament, game);
}

typedef struct {
    Match match;
    Game *game;
    Player *player;
    Code *codes;
} Side;

/* Compares the moves of a tick that both sides have run but not ended. */
static bool find_difference(const Side sides[2], Find *find) {
    const Game *const games[2] = {sides[0].game, sides[1].game};
    int ghost = game_next_due(games[0], 0);
    while (ghost != NO_GHOST && game_turn(games[0], ghost).direction == game_turn(games[1], ghost).direction)
        ghost = game_next_due(games[0], ghost + 1);
    for (int i = 0; i < 2 && ghost != NO_GHOST; i++) {
        find->moments[i] = (Moment){games[i]->status.tick, ghost, games[i]->ghosts[ghost].cpu.steps};
        find->moves[i] = game_turn(games[i], ghost).direction;
    }
    return ghost != NO_GHOST;
}

/* A Lambda-Man program can read the ghosts' code, and so part the games before any ghost does. */
static bool play_in_step(const Side sides[2], Find *find) {
    while (!game_over(sides[0].game) && !interrupted) {
        if (!game_open_tick(sides[0].game, sides[0].player) ||
            !game_open_tick(sides[1].game, sides[1].player))
            return false;
        game_run_ghosts(sides[0].game, sides[0].codes);
        game_run_ghosts(sides[1].game, sides[1].codes);
        if (find_difference(sides, find))
            return true;
        if (sides[0].game->status.wish != sides[1].game->status.wish)
            return false;
        game_end_tick(sides[0].game);
        game_end_tick(sides[1].game);
    }
    return false;
}

static void compare(void *context, size_t game) {
    Search *const search = context;
    Side sides[2];
    Find find = {.game = game};
    for (size_t i = 0; i < 2; i++) {
        open_fixture(search, &sides[i].match, i, game);
        sides[i].game = game_new(&sides[i].match.setup);
        sides[i].player = match_player(&sides[i].match, sides[i].game);
        sides[i].codes = game_decode(&sides[i].match.setup, (Printer){0});
    }
    sides[1].game->setup.until = sides[0].game->setup.until;
    conclude(search, play_in_step(sides, &find) ? &find : NULL, sides[0].game);
    for (size_t i = 0; i < 2; i++) {
        player_free(sides[i].player);
        free(sides[i].codes);
        free(sides[i].game);
        fixture_close(&sides[i].match, search->tournament, game);
    }
}

Jobs search_init(Search *search, const Tournament *tournament, const Names *stops) {
    *search = (Search){.tournament = tournament, .stops = stops, .lock = PTHREAD_MUTEX_INITIALIZER};
    return (Jobs){.count = tournament->fixtures.count, .run = stops ? hunt : compare, .context = search};
}
