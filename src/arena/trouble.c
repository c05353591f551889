#include "arena/trouble.h"

#include <string.h>

Trouble *trouble_new(const char *lambdaman, const char *maze, const char *first, int failures,
                     bool failed_to_start) {
    Trouble *const trouble = xcalloc(1, sizeof *trouble);
    *trouble = (Trouble){xstrdup(lambdaman), xstrdup(maze), xstrdup(first), failures, failed_to_start, false};
    return trouble;
}

Trouble *trouble_of(const Match *match, const Player *player) {
    if (!player || !(player->failures || player->error.length))
        return NULL;
    const bool aborted = player->error.length;
    Trouble *const trouble = trouble_new(match->lambdaman->name, match->maze->source->name,
                                         text_string(aborted ? &player->error : &player->failure),
                                         player->failures, player->failed_to_start);
    trouble->aborted = aborted;
    return trouble;
}

void trouble_free(Trouble *trouble) {
    if (!trouble)
        return;
    free(trouble->lambdaman);
    free(trouble->maze);
    free(trouble->first);
    free(trouble);
}

static int gravity(const Trouble *trouble) {
    return trouble ? 1 + trouble->failed_to_start + 2 * trouble->aborted : 0;
}

const Trouble *trouble_worse(const Trouble *a, const Trouble *b) {
    return gravity(b) > gravity(a) ? b : a;
}

static bool are_alike(const Trouble *a, const Trouble *b) {
    return gravity(a) == gravity(b) && strcmp(a->lambdaman, b->lambdaman) == 0;
}

/* Names are quoted, because a newline in one would end a shell's comment. */
static void format_group(Text *out, const Trouble *first, size_t games, const char *fate) {
    text_add(out, first->failed_to_start ? "The main of " : "Steps of ");
    text_add_shell_word(out, first->lambdaman);
    text_printf(out, " failed in %zu game%s", games, plural(games));
    text_printf(out, ", %s. The first is on ",
                first->failed_to_start ? fate : "and he then kept his direction");
    text_add_shell_word(out, first->maze);
    text_printf(out, ": %s.\n", first->first);
}

void troubles_format(Text *out, const Troubles *troubles, const char *prefix, const char *fate) {
    Troubles told = {0};
    for (size_t i = 0; i < troubles->count; i++) {
        const Trouble *const first = troubles->items[i];
        bool is_news = !first->aborted;
        for (size_t j = 0; j < told.count; j++)
            is_news &= !are_alike(first, told.items[j]);
        if (!is_news)
            continue;
        size_t games = 0;
        for (size_t j = i; j < troubles->count; j++)
            games += are_alike(first, troubles->items[j]);
        PUSH(told, first);
        text_add(out, prefix);
        format_group(out, first, games, fate);
    }
    free(told.items);
}
