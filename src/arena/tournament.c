#include "arena/tournament.h"

#include <inttypes.h>
#include <string.h>

#include "arena/repeats.h"
#include "base/interrupt.h"
#include "base/random.h"
#include "game/generate.h"

typedef struct {
    const char *name;
    int ghosts;
    int until; /* or 0; a whole game in a large maze could take minutes */
} MazeSpec;

static const MazeSpec ranking_mazes[] = {{"random:23x21", USUAL_GHOSTS},
                                         {"random:17x15", USUAL_GHOSTS},
                                         {"random:31x25", USUAL_GHOSTS},
                                         {"random:27x17", USUAL_GHOSTS},
                                         {DEFAULT_MAZE, USUAL_GHOSTS}};

/* Each size has room for its ghosts, whatever the seed. Ghosts' bugs often show only past index 3 or past
 * coordinates 31 and 127, so even the first few mazes go that far. */
static const MazeSpec search_mazes[] = {
    {"random:23x21", USUAL_GHOSTS},
    {"random:9x7", 1},
    {"random:17x15", 8},
    {"random:256x9", 4, LARGE_MAZE_TICKS},
    {"random:9x256", 5, LARGE_MAZE_TICKS},
    {DEFAULT_MAZE, USUAL_GHOSTS},
    {"random:5x5", 1},
    {"random:256x256", 256, LARGE_MAZE_TICKS},
    {"random:31x25", USUAL_GHOSTS},
    {"random:13x11", 2},
    {"random:64x48", 16, LARGE_MAZE_TICKS},
    {"random:17x15", USUAL_GHOSTS},
    {"random:7x9", 3},
    {"random:256x5", 2, LARGE_MAZE_TICKS},
    {"random:5x256", 9, LARGE_MAZE_TICKS},
    {"random:27x17", USUAL_GHOSTS},
    {"random:21x27", 6},
    {"random:41x41", 130, LARGE_MAZE_TICKS},
    {"random:31x25", 33},
    {"random:140x140", 4, LARGE_MAZE_TICKS},
    {"random:15x19", 1},
    {"random:200x30", 64, LARGE_MAZE_TICKS},
    {"random:30x200", 32, LARGE_MAZE_TICKS},
    {"random:11x11", 5},
    {"random:256x256", 3, LARGE_MAZE_TICKS},
};

/* A test watches every instruction, so its games are short. The tiny mazes give small examples. The middling
 * ones last long enough for fright, deaths and the fruit, which comes at tick 25,400. The narrow ones have
 * great distances, and the last ones have many ghosts. */
static const MazeSpec test_mazes[] = {
    {"random:5x5", 1, 6000},
    {"random:7x5", 1, 6000},
    {"random:5x7", 1, 6000},
    {"random:7x7", 1, 6000},
    {"random:9x7", 1, 6000},
    {"random:9x9", 1, 8000},
    {"random:9x7", 2, 8000},
    {"random:11x9", 5, 8000},
    {"random:13x11", 2, 36000},
    {"random:13x13", 9, 8000},
    {"random:15x15", 3, 36000},
    {"random:17x15", 4, 20000},
    {DEFAULT_MAZE, USUAL_GHOSTS, 30000},
    {"random:23x21", 8, 16000},
    {"random:31x25", 4, 16000},
    {"random:256x11", 6, 6000},
    {"random:11x256", 6, 6000},
    {"random:41x41", 33, 4000},
    {"random:256x256", 256, 1000},
};

static const struct {
    const MazeSpec *mazes;
    size_t count, games;
} defaults[] = {
    [FOR_RANKING] = {ranking_mazes, COUNT(ranking_mazes), DEFAULT_GAMES},
    [FOR_SEARCHING] = {search_mazes, COUNT(search_mazes), DEFAULT_GAMES},
    [FOR_TESTING] = {test_mazes, COUNT(test_mazes), 600},
};

/* A ranking uses only the first. */
static const char *const default_players[] = {DEFAULT_LAMBDAMAN, "greedy", "random", "still"};

static bool lacks_seed(const char *name) {
    return is_random_maze(name) && strchr(name, ':') == strrchr(name, ':');
}

char *maze_name(const MazeChoice *choice, int64_t seed) {
    if (choice->maze)
        return xstrdup(choice->name);
    if (choice->ghosts == USUAL_GHOSTS)
        return xformat("%s:%" PRId64, choice->name, seed);
    return xformat("%s:%" PRId64 ":%d", choice->name, seed, choice->ghosts);
}

static void open_maze_choice(Tournament *tournament, MazeSpec spec, bool needs_lambdaman,
                             Diagnostics *diagnostics) {
    const char *const name = spec.name;
    MazeChoice choice = {.name = name, .ghosts = spec.ghosts, .until = (int)tournament->plan.until};
    if (choice.until == NEVER && spec.until)
        choice.until = spec.until;
    char *const sample = lacks_seed(name) ? maze_name(&choice, 0) : xstrdup(name);
    Maze *const maze = maze_open(sample, needs_lambdaman, diagnostics);
    choice.ghost_count = maze ? maze->ghost_count : 0;
    if (lacks_seed(name))
        maze_free(maze);
    else
        choice.maze = maze;
    PUSH(tournament->maze_choices, choice);
    free(sample);
}

static bool depends_on_seed(const Tournament *tournament, ScheduledGame scheduled) {
    const BuiltinPlayer *const builtin = tournament->lambdamen.items[scheduled.lambdaman]->builtin;
    return !tournament->maze_choices.items[scheduled.maze_choice].maze || (builtin && builtin->variant);
}

/* If no game depends on the seed, there is only one round. */
static size_t count_games(const Tournament *tournament) {
    const TournamentPlan *const plan = &tournament->plan;
    const size_t mazes = tournament->maze_choices.count;
    const size_t round_size = mazes * tournament->lambdamen.count;
    const size_t wanted = plan->games ? (size_t)plan->games : MAX(defaults[plan->purpose].games, round_size);
    for (size_t slot = 0; slot < round_size; slot++)
        if (depends_on_seed(tournament, (ScheduledGame){(int)(slot % mazes), (int)(slot / mazes), 0}))
            return wanted;
    return MIN(wanted, round_size);
}

/* A round pairs every maze with every Lambda-Man, on one seed. Rounds after the first leave out the games
 * that do not depend on the seed, which would only repeat. Their seeds are scattered, so that tournaments
 * with neighbouring seeds share no game. */
static void schedule(Tournament *tournament) {
    const TournamentPlan *const plan = &tournament->plan;
    const size_t mazes = tournament->maze_choices.count;
    const size_t round_size = mazes * tournament->lambdamen.count;
    const size_t games = count_games(tournament);
    for (size_t slot = 0; tournament->scheduled_games.count < games && round_size; slot++) {
        const size_t round = slot / round_size;
        Random random = random_stream((uint64_t)plan->seed, round);
        const size_t maze = slot % mazes;
        size_t player = slot % round_size / mazes;
        /* A search may end within its first round, so it changes player with each maze. */
        if (plan->purpose != FOR_RANKING)
            player = (player + maze) % tournament->lambdamen.count;
        const ScheduledGame scheduled = {(int)maze, (int)player,
                                         round ? (int64_t)(random_next(&random) >> 24) : plan->seed};
        if (round == 0 || depends_on_seed(tournament, scheduled))
            PUSH(tournament->scheduled_games, scheduled);
    }
}

Tournament *tournament_open(const TournamentPlan *plan, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Tournament *const tournament = xcalloc(1, sizeof *tournament);
    bool needs_lambdaman = false;
    tournament->plan = *plan;
    const size_t default_count = plan->purpose != FOR_RANKING ? COUNT(default_players) : 1;
    for (size_t i = 0; i < (plan->lambdamen.count ? plan->lambdamen.count : default_count); i++) {
        const char *const name = plan->lambdamen.count ? plan->lambdamen.items[i] : default_players[i];
        if (strcmp(name, "keys") == 0)
            report_error(diagnostics, (Place){.file = name}, "this player needs the debugger's screen");
        PUSH(tournament->lambdamen, lambdaman_open(name, diagnostics));
        needs_lambdaman |= strcmp(name, "none") != 0;
    }
    for (size_t i = 0; i < plan->mazes.count; i++)
        open_maze_choice(tournament, (MazeSpec){plan->mazes.items[i], USUAL_GHOSTS}, needs_lambdaman,
                         diagnostics);
    for (size_t i = 0; !plan->mazes.count && i < defaults[plan->purpose].count; i++)
        open_maze_choice(tournament, defaults[plan->purpose].mazes[i], needs_lambdaman, diagnostics);
    if (diagnostics->errors == errors)
        schedule(tournament);
    return tournament;
}

void tournament_free(Tournament *tournament) {
    entrants_free(&tournament->entrants);
    for (size_t i = 0; i < tournament->maze_choices.count; i++)
        maze_free(tournament->maze_choices.items[i].maze);
    for (size_t i = 0; i < tournament->lambdamen.count; i++)
        lambdaman_free(tournament->lambdamen.items[i]);
    free(tournament->maze_choices.items);
    free(tournament->lambdamen.items);
    free(tournament->scheduled_games.items);
    free(tournament);
}

void tournament_drop_repeats(Tournament *tournament) {
    Repeats repeats = repeats_new(tournament->scheduled_games.count);
    size_t kept = 0;
    for (size_t i = 0; i < tournament->scheduled_games.count; i++) {
        const ScheduledGame game = tournament->scheduled_games.items[i];
        const uint64_t player =
            lambdaman_identity(tournament->lambdamen.items[game.lambdaman], (uint64_t)game.seed);
        if (!tournament->maze_choices.items[game.maze_choice].maze ||
            !is_repeat(&repeats, hash_bytes(player, &game.maze_choice, sizeof game.maze_choice)))
            tournament->scheduled_games.items[kept++] = game;
    }
    tournament->scheduled_games.count = kept;
    free(repeats.slots);
}

void tournament_warn_of_idle_members(const Tournament *tournament, Diagnostics *diagnostics) {
    int most = 0;
    for (size_t i = 0; i < tournament->scheduled_games.count; i++)
        most = MAX(most, scheduled_game_ghost_count(tournament, i));
    for (size_t i = 0; i < tournament->entrants.count && most; i++) {
        const Entrant *const team = tournament->entrants.items[i];
        for (int member = most; member < (int)team->files.count; member++) {
            const Place place = {.file = team->files.items[member]};
            char *const message =
                xformat("this never runs: it is member %d of its team, and no game has more than %d ghost%s",
                        member + 1, most, plural((uint64_t)most));
            if (entrant_is_first_use(team, (size_t)member) &&
                !diagnostics_have(diagnostics, 0, place, message))
                report_unchecked(diagnostics, SEVERITY_WARNING, place, "%s", message);
            free(message);
        }
    }
}

static void describe_entrant(Text *out, const Entrant *entrant, size_t index) {
    for (size_t i = 0; i < entrant->files.count; i++)
        for (int file = 0; file < program_file_count(entrant->programs[i]); file++)
            text_printf(out, " ghost %zu %" PRIx64, index, program_file(entrant->programs[i], file)->hash);
    /* Release 0.2.0 assembled these programs differently, so its shards must not merge with ours. */
    for (size_t i = 0; i < entrant->files.count; i++)
        if (entrant->programs[i]->has_moved_cells || entrant->programs[i]->parameter_hides_name)
            text_add(out, " reassembled");
    for (size_t i = 0; i < entrant->defines.count; i++)
        text_printf(out, " %s=%d", entrant->defines.items[i].name, entrant->defines.items[i].value);
}

uint64_t tournament_hash(const Tournament *tournament) {
    const TournamentPlan *const plan = &tournament->plan;
    Text all = {0};
    text_printf(&all, "%" PRId64 " %" PRId64 " %" PRId64 " %zu", plan->seed, plan->slowdown, plan->until,
                tournament->scheduled_games.count);
    for (size_t i = 0; i < tournament->entrants.count; i++)
        describe_entrant(&all, tournament->entrants.items[i], i);
    for (size_t i = 0; i < tournament->maze_choices.count; i++) {
        const MazeChoice *const choice = &tournament->maze_choices.items[i];
        text_printf(&all, " maze %s %" PRIx64, choice->maze ? "" : choice->name,
                    choice->maze ? choice->maze->source->hash : 0);
    }
    for (size_t i = 0; i < tournament->lambdamen.count; i++) {
        const Lambdaman *const lambdaman = tournament->lambdamen.items[i];
        text_printf(&all, " lambdaman %s %" PRIx64, lambdaman->builtin ? lambdaman->name : "",
                    lambdaman->hash);
    }
    const uint64_t hash = hash_bytes(HASH_START, all.bytes, all.length);
    text_free(&all);
    return hash;
}

void scheduled_game_open(Match *match, const Tournament *tournament, size_t entrant, size_t game) {
    const ScheduledGame scheduled = tournament->scheduled_games.items[game];
    const MazeChoice *const choice = &tournament->maze_choices.items[scheduled.maze_choice];
    const Entrant *const team = tournament->entrants.items[entrant];
    *match = (Match){.maze = choice->maze,
                     .lambdaman = tournament->lambdamen.items[scheduled.lambdaman],
                     .seed = scheduled.seed};
    if (!match->maze) {
        char *const name = maze_name(choice, scheduled.seed);
        Diagnostics none = {0}; /* its size has been tried, and every seed gives a maze */
        match->maze = checked(maze_open(name, true, &none));
        free(name);
    }
    memcpy(match->programs, team->programs, sizeof match->programs);
    match->setup = (Setup){.maze = match->maze,
                           .programs = (const Program *const *)match->programs,
                           .program_count = (int)team->files.count,
                           .has_lambdaman = !lambdaman_is(match->lambdaman, "none"),
                           .slowdown = (int)tournament->plan.slowdown,
                           .until = choice->until};
}

void scheduled_game_close(Match *match, const Tournament *tournament, size_t game) {
    if (!tournament->maze_choices.items[tournament->scheduled_games.items[game].maze_choice].maze)
        maze_free(match->maze);
}

Game *play_up_to(const Match *match, int tick) {
    Game *const game = game_new(&match->setup);
    Code *const codes = game_decode(&match->setup, (Printer){0});
    Player *const player = match_player(match, game, &interrupted);
    while (!game_over(game) && game->status.next_tick < tick)
        game_play_tick(game, player, codes);
    player_free(player);
    free(codes);
    return game;
}

static void add_option(Lines *arguments, const char *option, char *value) {
    PUSH(*arguments, xstrdup(option));
    PUSH(*arguments, value);
}

Lines game_arguments(const Tournament *tournament, size_t entrant, const char *maze, const char *lambdaman,
                     int64_t seed, const Names *commands) {
    const Entrant *const team = tournament->entrants.items[entrant];
    Lines arguments = {0};
    add_option(&arguments, "--maze", xstrdup(maze));
    add_option(&arguments, "--lambdaman", xstrdup(lambdaman));
    add_option(&arguments, "--seed", xformat("%" PRId64, seed));
    if (tournament->plan.slowdown != 1)
        add_option(&arguments, "--ghost-slowdown", xformat("%" PRId64, tournament->plan.slowdown));
    if (tournament->plan.until != NEVER)
        add_option(&arguments, "--until", xformat("%" PRId64, tournament->plan.until));
    for (size_t i = 0; i < team->defines.count; i++)
        add_option(&arguments, "-D",
                   xformat("%s=%d", team->defines.items[i].name, team->defines.items[i].value));
    for (size_t i = 0; commands && i < commands->count; i++)
        add_option(&arguments, "-ex", xstrdup(commands->items[i]));
    for (size_t i = 0; i < team->files.count; i++)
        PUSH(arguments, xformat("%s%s", *team->files.items[i] == '-' ? "./" : "", team->files.items[i]));
    return arguments;
}

Lines scheduled_game_arguments(const Tournament *tournament, size_t entrant, size_t game,
                               const Names *commands) {
    const ScheduledGame scheduled = tournament->scheduled_games.items[game];
    char *const maze = maze_name(&tournament->maze_choices.items[scheduled.maze_choice], scheduled.seed);
    const Lines arguments =
        game_arguments(tournament, entrant, maze, tournament->lambdamen.items[scheduled.lambdaman]->name,
                       scheduled.seed, commands);
    free(maze);
    return arguments;
}

void format_shell_command(Text *out, const char *invocation, Lines arguments) {
    text_add_shell_word(out, invocation);
    for (size_t i = 0; i < arguments.count; i++) {
        text_add(out, " ");
        text_add_shell_word(out, arguments.items[i]);
    }
    lines_clear(&arguments);
}

void format_scheduled_game_command(Text *out, const char *invocation, const Tournament *tournament,
                                   size_t entrant, size_t game, const Names *commands) {
    format_shell_command(out, invocation, scheduled_game_arguments(tournament, entrant, game, commands));
    text_add(out, "\n");
}
