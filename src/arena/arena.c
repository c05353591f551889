#include "arena/arena.h"

static size_t area_of(const Maze *maze) {
    return (size_t)maze->width * (size_t)maze->height;
}

/* Both counts share one allocation, which freeing `visits` releases. */
static Heatmap heatmap_new(const Maze *maze) {
    uint64_t *const counts = xcalloc(2 * area_of(maze), sizeof *counts);
    return (Heatmap){counts, counts + area_of(maze)};
}

size_t arena_job_entrant(const Arena *arena, size_t job) {
    return job % arena->standings.entrants;
}

size_t arena_job_game(const Arena *arena, size_t job) {
    return job / arena->standings.entrants * arena->shard.count + arena->shard.index - 1;
}

static Heatmap *heatmap_of(const Arena *arena, size_t entrant, size_t choice) {
    return &arena->heatmaps[entrant * arena->tournament->maze_choices.count + choice];
}

static void add_heatmap(Arena *arena, Heatmap *total, const Heatmap *heatmap, const Maze *maze) {
    pthread_mutex_lock(&arena->lock);
    if (!total->visits)
        *total = heatmap_new(maze);
    for (size_t square = 0; square < area_of(maze); square++) {
        total->visits[square] += heatmap->visits[square];
        total->deaths[square] += heatmap->deaths[square];
    }
    pthread_mutex_unlock(&arena->lock);
}

static void play(void *context, size_t job) {
    Arena *const arena = context;
    const Tournament *const tournament = arena->tournament;
    const size_t entrant = arena_job_entrant(arena, job);
    const size_t game = arena_job_game(arena, job);
    const size_t choice = (size_t)tournament->scheduled_games.items[game].maze_choice;
    const bool mapped = arena->heatmaps && tournament->maze_choices.items[choice].maze;
    Match match;
    scheduled_game_open(&match, tournament, entrant, game);
    const Heatmap heatmap = mapped ? heatmap_new(match.maze) : (Heatmap){0};
    GameResult *const result = result_of(&arena->standings, entrant, game);
    *result = measure_game(&match, mapped ? &heatmap : NULL);
    if (mapped && !(result->player_failure && result->player_failure->failed_to_start))
        add_heatmap(arena, heatmap_of(arena, entrant, choice), &heatmap, match.maze);
    free(heatmap.visits);
    scheduled_game_close(&match, tournament, game);
}

Jobs arena_init(Arena *arena, const Tournament *tournament, Shard shard, bool wants_heatmaps) {
    const size_t entrants = tournament->entrants.count;
    const size_t games = tournament->scheduled_games.count;
    *arena = (Arena){.tournament = tournament,
                     .shard = shard,
                     .standings = standings_new(entrants, games),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    if (wants_heatmaps)
        arena->heatmaps = xcalloc(entrants * tournament->maze_choices.count, sizeof(Heatmap));
    for (size_t entrant = 0; entrant < entrants; entrant++)
        arena->standings.names[entrant] = xstrdup(tournament->entrants.items[entrant]->name);
    return (Jobs){
        .count = (games + shard.count - shard.index) / shard.count * entrants, .run = play, .context = arena};
}

void arena_free(Arena *arena) {
    for (size_t i = 0;
         arena->heatmaps && i < arena->standings.entrants * arena->tournament->maze_choices.count; i++)
        free(arena->heatmaps[i].visits);
    free(arena->heatmaps);
    standings_free(&arena->standings);
}

static uint64_t greatest(const uint64_t *counts, const Maze *maze) {
    uint64_t most = 0;
    for (size_t square = 0; square < area_of(maze); square++)
        most = MAX(most, counts[square]);
    return most;
}

static void format_heatmap_row(Text *out, const Maze *maze, int y, const uint64_t *counts, uint64_t most) {
    for (int x = 0; x < maze->width; x++) {
        const uint64_t count = counts[y * maze->width + x];
        if (count && most)
            text_printf(out, "%d", (int)((9 * count + most - 1) / most));
        else
            text_add(out, maze_is_open(maze, x, y) ? " " : "#");
    }
}

static void format_heatmap(Text *out, const Maze *maze, const Heatmap *heatmap, const char *entrant) {
    const uint64_t most_visits = greatest(heatmap->visits, maze);
    const uint64_t most_deaths = greatest(heatmap->deaths, maze);
    text_printf(out, "\n%s on %s, from 1 (least) to 9 (most):\n%-*s  Where he died\n", entrant,
                maze->source->name, maze->width, "Ghosts' time");
    for (int y = 0; y < maze->height; y++) {
        format_heatmap_row(out, maze, y, heatmap->visits, most_visits);
        text_add(out, "  ");
        format_heatmap_row(out, maze, y, heatmap->deaths, most_deaths);
        text_add(out, "\n");
    }
}

void arena_format_heatmaps(Text *out, const Arena *arena) {
    const size_t start = out->length;
    for (size_t choice = 0; choice < arena->tournament->maze_choices.count; choice++)
        for (size_t entrant = 0; entrant < arena->standings.entrants; entrant++)
            if (heatmap_of(arena, entrant, choice)->visits)
                format_heatmap(out, arena->tournament->maze_choices.items[choice].maze,
                               heatmap_of(arena, entrant, choice), arena->standings.names[entrant]);
    if (out->length == start)
        text_add(out,
                 "\nThere is no heat map: no game that counts was on a fixed maze. Name one with --maze.\n");
}
