#include "arena/arena.h"

static size_t area_of(const Maze *maze) {
    return (size_t)maze->width * (size_t)maze->height;
}

static Heat heat_new(const Maze *maze) {
    uint64_t *const counts = xcalloc(2 * area_of(maze), sizeof *counts);
    return (Heat){counts, counts + area_of(maze)};
}

size_t arena_job_entrant(const Arena *arena, size_t job) {
    return job % arena->standings.entrants;
}

size_t arena_job_game(const Arena *arena, size_t job) {
    return job / arena->standings.entrants * arena->shard.count + arena->shard.index - 1;
}

static Heat *heat_of(const Arena *arena, size_t entrant, size_t maze_choice) {
    return &arena->heats[entrant * arena->tournament->maze_choices.count + maze_choice];
}

static void add_heat(Arena *arena, Heat *total, const Heat *heat, const Maze *maze) {
    pthread_mutex_lock(&arena->lock);
    if (!total->visits)
        *total = heat_new(maze);
    for (size_t square = 0; square < area_of(maze); square++) {
        total->visits[square] += heat->visits[square];
        total->deaths[square] += heat->deaths[square];
    }
    pthread_mutex_unlock(&arena->lock);
}

static void play(void *context, size_t job) {
    Arena *const arena = context;
    const Tournament *const tournament = arena->tournament;
    const size_t entrant = arena_job_entrant(arena, job);
    const size_t game = arena_job_game(arena, job);
    const size_t maze_choice = (size_t)tournament->scheduled_games.items[game].maze_choice;
    const bool mapped = arena->heats && tournament->maze_choices.items[maze_choice].maze;
    Match match;
    scheduled_game_open(&match, tournament, entrant, game);
    const Heat heat = mapped ? heat_new(match.maze) : (Heat){0};
    GameResult *const result = result_of(&arena->standings, entrant, game);
    *result = measure_game(&match, mapped ? &heat : NULL);
    if (mapped && !(result->player_failure && result->player_failure->failed_to_start))
        add_heat(arena, heat_of(arena, entrant, maze_choice), &heat, match.maze);
    free(heat.visits);
    scheduled_game_close(&match, tournament, game);
}

Jobs arena_init(Arena *arena, const Tournament *tournament, Shard shard, bool heat) {
    const size_t entrants = tournament->entrants.count;
    const size_t games = tournament->scheduled_games.count;
    *arena = (Arena){tournament, shard, standings_new(entrants, games),
                     heat ? xcalloc(entrants * tournament->maze_choices.count, sizeof(Heat)) : NULL,
                     PTHREAD_MUTEX_INITIALIZER};
    for (size_t entrant = 0; entrant < entrants; entrant++)
        arena->standings.names[entrant] = xstrdup(tournament->entrants.items[entrant]->name);
    return (Jobs){
        .count = (games + shard.count - shard.index) / shard.count * entrants, .run = play, .context = arena};
}

void arena_free(Arena *arena) {
    for (size_t i = 0; arena->heats && i < arena->standings.entrants * arena->tournament->maze_choices.count;
         i++)
        free(arena->heats[i].visits);
    free(arena->heats);
    standings_free(&arena->standings);
}

static uint64_t greatest(const uint64_t *counts, const Maze *maze) {
    uint64_t most = 0;
    for (size_t square = 0; square < area_of(maze); square++)
        most = MAX(most, counts[square]);
    return most;
}

static void format_heat_row(Text *out, const Maze *maze, int y, const uint64_t *counts, uint64_t most) {
    for (int x = 0; x < maze->width; x++) {
        const uint64_t count = counts[y * maze->width + x];
        if (count && most)
            text_printf(out, "%d", (int)((9 * count + most - 1) / most));
        else
            text_add(out, maze_is_open(maze, x, y) ? " " : "#");
    }
}

static void format_heat(Text *out, const Maze *maze, const Heat *heat, const char *entrant) {
    const uint64_t most_visits = greatest(heat->visits, maze);
    const uint64_t most_deaths = greatest(heat->deaths, maze);
    text_printf(out, "\n%s on %s, from 1 (least) to 9 (most):\n%-*s  Where he died\n", entrant,
                maze->source->name, maze->width, "Ghosts' time");
    for (int y = 0; y < maze->height; y++) {
        format_heat_row(out, maze, y, heat->visits, most_visits);
        text_add(out, "  ");
        format_heat_row(out, maze, y, heat->deaths, most_deaths);
        text_add(out, "\n");
    }
}

void arena_format_heat(Text *out, const Arena *arena) {
    const size_t start = out->length;
    for (size_t maze_choice = 0; maze_choice < arena->tournament->maze_choices.count; maze_choice++)
        for (size_t entrant = 0; entrant < arena->standings.entrants; entrant++)
            if (heat_of(arena, entrant, maze_choice)->visits)
                format_heat(out, arena->tournament->maze_choices.items[maze_choice].maze,
                            heat_of(arena, entrant, maze_choice), arena->standings.names[entrant]);
    if (out->length == start)
        text_add(out,
                 "\nThere is no heat map: no game that counts was on a fixed maze. Name one with --maze.\n");
}
