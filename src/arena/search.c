#include "arena/search.h"

#include "base/interrupt.h"
#include "debug/motion.h"
#include "debug/stops.h"

bool stop_has_ghost(const StopSpec *stop, int ghosts) {
    return ghosts > (stop->ghost == ANY_GHOST ? stop->location.program : stop->ghost);
}

SearchResult *search_begin_game(const Search *search, const Match *match, size_t game) {
    SearchResult *const result = &search->results[game];
    *result = (SearchResult){.kind = SEARCH_SKIPPED,
                             .identity = match_identity(match),
                             .width = match->maze->width,
                             .height = match->maze->height,
                             .ghosts = match->maze->ghost_count};
    return result;
}

void search_end_game(const Search *search, SearchResult *result, const Game *game, bool hit) {
    const bool cut = game->status.outcome == OUTCOME_STOPPED && search->tournament->plan.until == NEVER;
    if (result->player_failure && result->player_failure->aborted)
        interrupted = 1;
    if (hit)
        result->kind = SEARCH_HIT;
    else if (!game_over(game) || game->status.outcome == OUTCOME_ABORTED)
        result->kind = SEARCH_UNPLAYED;
    else
        result->kind = cut ? SEARCH_CUT : SEARCH_NOTHING;
}

static bool set_stops(Session *session, const StopSpecs *stops) {
    Text error = {0}; /* stays empty, because the stops have already been tried on these programs */
    for (size_t i = 0; i < stops->count; i++)
        if (stop_has_ghost(&stops->items[i], session_match(session)->maze->ghost_count))
            session_add_stop(session, &stops->items[i], &error);
    return session_stops(session)->list.count;
}

/* A hunt only goes forwards, so it keeps no history. */
static void hunt(void *context, size_t game) {
    const Search *const search = context;
    Match match;
    scheduled_game_open(&match, search->tournament, 0, game);
    SearchResult *const result = search_begin_game(search, &match, game);
    Session *const session = match.maze->ghost_count ? session_new(&match, BORROWS_MATCH, 0) : NULL;
    if (session && set_stops(session, search->stops)) {
        session_ignore_asserts(session, true);
        session_listen(session, (Listener){0}, (ProgressHooks){.interrupted = &interrupted});
        const bool hit = session_move(session, MOTION_CONTINUE, false, 1).kind == ARRIVED_AT_STOP;
        result->moments[0] = session_now(session);
        result->player_failure = player_failure_of(&match, session_player(session));
        search_end_game(search, result, session_game(session), hit);
    }
    session_free(session);
    scheduled_game_close(&match, search->tournament, game);
}

/* One side of a comparison: the game as one of the two entrants plays it. */
typedef struct {
    Match match;
    Game *game;
    Player *player;
    Code *codes;
} ComparedGame;

/* Compares the moves of a tick that both sides have run but not ended. A Lambda-Man program can read the
 * ghosts' code, so his move may differ before any ghost's does. */
static bool find_difference(const ComparedGame sides[2], SearchResult *result) {
    const Game *const games[2] = {sides[0].game, sides[1].game};
    int ghost = game_next_due(games[0], 0);
    while (ghost != NO_GHOST && game_turn(games[0], ghost).direction == game_turn(games[1], ghost).direction)
        ghost = game_next_due(games[0], ghost + 1);
    if (ghost == NO_GHOST && games[0]->status.lambdaman_request == games[1]->status.lambdaman_request)
        return false;
    for (int i = 0; i < 2; i++) {
        const Game *const game = games[i];
        result->moments[i] =
            (Moment){game->status.tick, ghost, ghost == NO_GHOST ? 0 : game->ghosts[ghost].cpu.steps};
        result->moves[i] =
            ghost == NO_GHOST ? game->status.lambdaman_request : game_turn(game, ghost).direction;
    }
    return true;
}

static bool play_in_lockstep(const ComparedGame sides[2], SearchResult *result) {
    while (!game_over(sides[0].game) && !interrupted) {
        if (!game_open_tick(sides[0].game, sides[0].player) ||
            !game_open_tick(sides[1].game, sides[1].player))
            break;
        game_run_ghosts(sides[0].game, sides[0].codes);
        game_run_ghosts(sides[1].game, sides[1].codes);
        if (find_difference(sides, result))
            return true;
        game_end_tick(sides[0].game);
        game_end_tick(sides[1].game);
    }
    return false;
}

static PlayerFailure *worse_failure(const ComparedGame sides[2]) {
    PlayerFailure *const failures[] = {player_failure_of(&sides[0].match, sides[0].player),
                                       player_failure_of(&sides[1].match, sides[1].player)};
    const bool second = player_failure_worse(failures[0], failures[1]) != failures[0];
    player_failure_free(failures[!second]);
    return failures[second];
}

static void compare(void *context, size_t game) {
    const Search *const search = context;
    ComparedGame sides[2];
    for (size_t i = 0; i < 2; i++) {
        scheduled_game_open(&sides[i].match, search->tournament, i, game);
        sides[i].game = game_new(&sides[i].match.setup);
        sides[i].player = match_player(&sides[i].match, sides[i].game, &interrupted);
        sides[i].codes = game_decode(&sides[i].match.setup, (Printer){0});
        if (sides[i].player && sides[i].player->error.length)
            interrupted = 1;
    }
    SearchResult *const result = search_begin_game(search, &sides[0].match, game);
    const bool hit = result->ghosts && play_in_lockstep(sides, result);
    result->player_failure = worse_failure(sides);
    if (result->ghosts)
        search_end_game(search, result, sides[0].game, hit);
    for (size_t i = 0; i < 2; i++) {
        player_free(sides[i].player);
        free(sides[i].codes);
        free(sides[i].game);
        scheduled_game_close(&sides[i].match, search->tournament, game);
    }
}

Jobs search_init(Search *search, const Tournament *tournament, const StopSpecs *stops) {
    *search = (Search){tournament, stops, xcalloc(tournament->scheduled_games.count, sizeof(SearchResult))};
    return (Jobs){
        .count = tournament->scheduled_games.count, .run = stops ? hunt : compare, .context = search};
}

void search_free(Search *search) {
    for (size_t game = 0; game < search->tournament->scheduled_games.count; game++)
        player_failure_free(search->results[game].player_failure);
    free(search->results);
}

/* A difference is easiest to see in a small maze with few ghosts. A stop is wanted as early as can be. */
static bool is_better_example(const Search *search, const SearchResult *result, const SearchResult *best) {
    if (!search->stops && result->width * result->height != best->width * best->height)
        return result->width * result->height < best->width * best->height;
    if (!search->stops && result->ghosts != best->ghosts)
        return result->ghosts < best->ghosts;
    return result->moments[0].tick < best->moments[0].tick;
}

size_t search_example(const Search *search) {
    size_t best = SIZE_MAX;
    for (size_t game = 0; game < search->tournament->scheduled_games.count; game++)
        if (search->results[game].kind == SEARCH_HIT &&
            (best == SIZE_MAX || is_better_example(search, &search->results[game], &search->results[best])))
            best = game;
    return best;
}
