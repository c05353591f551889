#include "arena/measure.h"

#include <string.h>

#include "base/interrupt.h"

enum { NEAR = 2 };

const char *const measure_names[MEASURE_COUNT] = {
    "score",  "tick",      "lives_taken", "first_catch", "runs",        "overruns",
    "faults", "overruled", "sightings",   "bunched",     "near_misses", "escapes",
};

static bool within_two_steps(const Maze *maze, Pose from, Pose to) {
    if (apart(from, to) != NEAR)
        return apart(from, to) < NEAR;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (maze->exits[from.y][from.x] >> direction & 1 && apart(pose_after(from, direction), to) == 1)
            return true;
    return false;
}

static bool in_danger(const Game *game) {
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        if (game->view.ghosts[ghost].vitality == VITALITY_STANDARD &&
            within_two_steps(game->setup.maze, game->view.ghosts[ghost], game->view.lambdaman))
            return true;
    return false;
}

static int square_number(const Game *game, Pose pose) {
    return pose.y * game->setup.maze->width + pose.x;
}

/* `crowd` counts the ghosts on each square, and is all zeros between calls. */
static bool is_bunched(const Game *game, const uint16_t *crowd, Pose pose) {
    int count = 0;
    for (int y = MAX(pose.y - NEAR, 0); y <= MIN(pose.y + NEAR, game->setup.maze->height - 1); y++) {
        const int reach = NEAR - abs(y - pose.y);
        for (int x = MAX(pose.x - reach, 0); x <= MIN(pose.x + reach, game->setup.maze->width - 1); x++)
            count += crowd[y * game->setup.maze->width + x];
    }
    return count > 1;
}

static void sample_ghosts(GameResult *result, const Game *game, uint16_t *crowd, const Heatmap *heatmap) {
    const Pose *const ghosts = game->view.ghosts;
    const int count = game->view.ghost_count;
    for (int ghost = 0; ghost < count; ghost++)
        crowd[square_number(game, ghosts[ghost])]++;
    for (int ghost = 0; ghost < count; ghost++)
        result->values[MEASURE_BUNCHED] += is_bunched(game, crowd, ghosts[ghost]);
    for (int ghost = 0; ghost < count; ghost++) {
        crowd[square_number(game, ghosts[ghost])] = 0;
        if (heatmap)
            heatmap->visits[square_number(game, ghosts[ghost])]++;
    }
    result->values[MEASURE_SIGHTINGS] += count;
}

static void note_death(GameResult *result, const Game *game, const Heatmap *heatmap) {
    if (result->values[MEASURE_LIVES_TAKEN]++ == 0)
        result->values[MEASURE_FIRST_CATCH] = game->status.tick;
    if (heatmap)
        heatmap->deaths[square_number(game, game->status.collision)]++;
}

static void sum_up(GameResult *result, const Game *game) {
    result->outcome = game->status.outcome;
    result->values[MEASURE_SCORE] = game->status.score;
    memcpy(result->points, game->status.points, sizeof result->points);
    result->values[MEASURE_TICK] = game_end_tick_number(game);
    result->values[MEASURE_NEAR_MISSES] =
        result->values[MEASURE_ESCAPES] + result->values[MEASURE_LIVES_TAKEN];
    for (int index = 0; index < game->view.ghost_count; index++) {
        const Ghost *const ghost = &game->ghosts[index];
        result->values[MEASURE_RUNS] += ghost->runs;
        result->values[MEASURE_OVERRUNS] += ghost->overruns;
        result->values[MEASURE_FAULTS] += ghost->faults;
        result->values[MEASURE_OVERRULED] += ghost->overruled;
    }
}

GameResult measure_game(const Match *match, const Heatmap *heatmap) {
    Game *const game = game_new(&match->setup);
    Code *const codes = game_decode(&match->setup, (Printer){0});
    Player *const player = match_player(match, game, &interrupted);
    uint16_t *const crowd = xcalloc((size_t)match->maze->width * (size_t)match->maze->height, sizeof *crowd);
    GameResult result = {.identity = match_identity(match)};
    for (bool threatened = false; !game_over(game) && !interrupted;) {
        game_play_tick(game, player, codes);
        if (game_is_due(game, 0))
            sample_ghosts(&result, game, crowd, heatmap);
        if (game->status.happened & HAPPENED_DEATH) {
            note_death(&result, game, heatmap);
            threatened = false;
        } else if (game_is_due(game, LAMBDAMAN_CLOCK)) {
            const bool danger = in_danger(game);
            result.values[MEASURE_ESCAPES] += threatened && !danger;
            threatened = danger;
        }
    }
    sum_up(&result, game);
    result.player_failure = player_failure_of(match, player);
    if (result.player_failure && result.player_failure->aborted) {
        result.outcome = PLAYING;
        interrupted = 1;
    }
    free(crowd);
    player_free(player);
    free(codes);
    free(game);
    return result;
}
