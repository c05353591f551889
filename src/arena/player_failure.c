#include "arena/player_failure.h"

#include <string.h>

PlayerFailure *player_failure_new(const char *lambdaman, const char *maze, const char *first, int failures,
                                  bool failed_to_start) {
    PlayerFailure *const failure = xcalloc(1, sizeof *failure);
    *failure = (PlayerFailure){.lambdaman = xstrdup(lambdaman),
                               .maze = xstrdup(maze),
                               .first = xstrdup(first),
                               .failures = failures,
                               .failed_to_start = failed_to_start};
    return failure;
}

PlayerFailure *player_failure_of(const Match *match, const Player *player) {
    if (!player || !(player->failures || player->error.length))
        return NULL;
    const bool aborted = player->error.length;
    PlayerFailure *const failure = player_failure_new(
        match->lambdaman->name, match->maze->source->name,
        text_string(aborted ? &player->error : &player->failure), player->failures, player->failed_to_start);
    failure->aborted = aborted;
    return failure;
}

void player_failure_free(PlayerFailure *failure) {
    if (!failure)
        return;
    free(failure->lambdaman);
    free(failure->maze);
    free(failure->first);
    free(failure);
}

static int severity_of(const PlayerFailure *failure) {
    return failure ? 1 + failure->failed_to_start + 2 * failure->aborted : 0;
}

const PlayerFailure *player_failure_worse(const PlayerFailure *a, const PlayerFailure *b) {
    return severity_of(b) > severity_of(a) ? b : a;
}

static bool are_alike(const PlayerFailure *a, const PlayerFailure *b) {
    return severity_of(a) == severity_of(b) && strcmp(a->lambdaman, b->lambdaman) == 0;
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

void player_failures_format(Text *out, const PlayerFailures *failures, const char *prefix, const char *fate) {
    PlayerFailures reported = {0};
    for (size_t i = 0; i < failures->count; i++) {
        const PlayerFailure *const first = failures->items[i];
        bool is_new = !first->aborted;
        for (size_t j = 0; j < reported.count; j++)
            is_new &= !are_alike(first, reported.items[j]);
        if (!is_new)
            continue;
        size_t games = 0;
        for (size_t j = i; j < failures->count; j++)
            games += are_alike(first, failures->items[j]);
        PUSH(reported, first);
        text_add(out, prefix);
        format_group(out, first, games, fate);
    }
    free(reported.items);
}
