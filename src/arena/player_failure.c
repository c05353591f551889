#include "arena/player_failure.h"

#include <string.h>

PlayerFailure *player_failure_new(const char *lambdaman, const char *maze, const char *first, int failures,
                                  bool failed_to_start) {
    PlayerFailure *const player_failure = xcalloc(1, sizeof *player_failure);
    *player_failure =
        (PlayerFailure){xstrdup(lambdaman), xstrdup(maze), xstrdup(first), failures, failed_to_start, false};
    return player_failure;
}

PlayerFailure *player_failure_of(const Match *match, const Player *player) {
    if (!player || !(player->failures || player->error.length))
        return NULL;
    const bool aborted = player->error.length;
    PlayerFailure *const player_failure = player_failure_new(
        match->lambdaman->name, match->maze->source->name,
        text_string(aborted ? &player->error : &player->failure), player->failures, player->failed_to_start);
    player_failure->aborted = aborted;
    return player_failure;
}

void player_failure_free(PlayerFailure *player_failure) {
    if (!player_failure)
        return;
    free(player_failure->lambdaman);
    free(player_failure->maze);
    free(player_failure->first);
    free(player_failure);
}

static int gravity(const PlayerFailure *player_failure) {
    return player_failure ? 1 + player_failure->failed_to_start + 2 * player_failure->aborted : 0;
}

const PlayerFailure *player_failure_worse(const PlayerFailure *a, const PlayerFailure *b) {
    return gravity(b) > gravity(a) ? b : a;
}

static bool are_alike(const PlayerFailure *a, const PlayerFailure *b) {
    return gravity(a) == gravity(b) && strcmp(a->lambdaman, b->lambdaman) == 0;
}

/* Names are quoted, because a newline in one would end a shell's comment. */
static void format_group(Text *out, const PlayerFailure *first, size_t games, const char *fate) {
    text_add(out, first->failed_to_start ? "The main of " : "Steps of ");
    text_add_shell_word(out, first->lambdaman);
    text_printf(out, " failed in %zu game%s", games, plural(games));
    text_printf(out, ", %s. The first is on ",
                first->failed_to_start ? fate : "and he then kept his direction");
    text_add_shell_word(out, first->maze);
    text_printf(out, ": %s.\n", first->first);
}

void player_failures_format(Text *out, const PlayerFailures *player_failures, const char *prefix,
                            const char *fate) {
    PlayerFailures told = {0};
    for (size_t i = 0; i < player_failures->count; i++) {
        const PlayerFailure *const first = player_failures->items[i];
        bool is_news = !first->aborted;
        for (size_t j = 0; j < told.count; j++)
            is_news &= !are_alike(first, told.items[j]);
        if (!is_news)
            continue;
        size_t games = 0;
        for (size_t j = i; j < player_failures->count; j++)
            games += are_alike(first, player_failures->items[j]);
        PUSH(told, first);
        text_add(out, prefix);
        format_group(out, first, games, fate);
    }
    free(told.items);
}
