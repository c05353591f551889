#include "tui/bars.h"

#include <inttypes.h>
#include <string.h>

#include "debug/changes.h"
#include "tui/pane.h"

/* The reason for the stop always shows. The other parts are kept as they fit, in this order: tick, lives,
 * fright, score, program name. */
void draw_title_bar(const Screen *screen) {
    const Game *const game = screen->scene.game;
    const Status *const status = &game->status;
    const char *const reason = text_string(&screen->console->status);
    char *const right = xformat(" %s%sghost %d ", reason, *reason ? ", " : "", screen->scene.ghost);
    char *const parts[] = {
        xstrdup(" ghostdbg  "), xformat(" tick %d  ", game_end_tick_number(game)),
        xformat(" score %" PRId64 "  ", status->score), xformat(" lives %d  ", status->lives),
        status->fright_end == NEVER ? xstrdup("") : xformat(" fright %d", status->fright_end - status->tick)};
    static const int by_priority[] = {1, 3, 4, 2, 0};
    int room = screen->title.width - (int)strlen(right);
    for (size_t i = 0; i < COUNT(parts); i++) {
        char *const part = parts[by_priority[i]];
        if ((int)strlen(part) > room)
            *part = '\0';
        room -= (int)strlen(part);
    }
    Pen pen = pen_at(screen->title, 0, 0);
    for (size_t i = 0; i < COUNT(parts); i++) {
        pen_put(&pen, STYLE_BAR, parts[i]);
        free(parts[i]);
    }
    pen_fill(&pen, STYLE_BAR, " ", screen->title.width - (int)strlen(right));
    pen_put(&pen, *reason ? STYLE_ALERT : STYLE_BAR, right);
    free(right);
}

static void draw_whatif_legend(Pen *pen) {
    pen_put(pen, STYLE_KEY, " whatif ");
    for (int request = UP; request <= NO_REQUEST; request++)
        pen_printf(pen, whatif_style(request), "%s %s ", whatif_glyph(request),
                   request == NO_REQUEST ? "no request" : direction_names[request]);
}

/* `hints` alternates keys and what they do. Draws as many pairs as fit. */
static void draw_pairs(Pen *pen, const char *const *hints) {
    for (; *hints && pen->x + (int)(strlen(hints[0]) + strlen(hints[1])) + 2 <= pen->area.width; hints += 2) {
        pen_printf(pen, STYLE_KEY, " %s", hints[0]);
        pen_printf(pen, STYLE_FAINT, " %s ", hints[1]);
    }
}

static const char *const *hints_for(const Screen *screen) {
    static const char *const prompt[] = {"Esc",     "single keys", "Tab",         "complete", "Ctrl-R",
                                         "history", "PgUp",        "scroll back", "help",     "commands",
                                         "quit",    "leave",       NULL};
    static const char *const keys[] = {"s n f m c", "forwards",    "S N F M C", "back",   "Space", "break",
                                       "?",         "keys",        ":",         "prompt", "Tab",   "pane",
                                       "z",         "full screen", "w",         "why",    "a",     "animate",
                                       "/",         "search",      NULL};
    static const char *const paging[] = {"--More--", "",  "Space", "next page", "PgUp",
                                         "back",     "q", "done",  NULL};
    static const char *const animating[] = {"Any key", "stops", NULL};
    static const char *const steering[] = {"Arrows", "steer Lambda-Man", "Any other key", "stops", NULL};
    static const char *const waiting[] = {
        "Paused", "", "Arrows", "steer Lambda-Man, and play", "Space", "plays", "Esc", "stops", NULL};
    static const char *const scrolling[] = {"Arrows", "scroll the pane", "focus cmd", "takes them back",
                                            "Ctrl-P", "history",         NULL};
    if (screen->mode == MODE_WAITING)
        return waiting;
    if (screen->mode == MODE_ANIMATING)
        return session_can_steer(screen->console->session) ? steering : animating;
    if (screen->paging)
        return paging;
    if (screen->mode == MODE_KEYS)
        return keys;
    return screen_has_focus_on(screen, screen->arrangement->focus) ? scrolling : prompt;
}

void draw_hints(Screen *screen) {
    const Diagnostic *const warning =
        screen->mode == MODE_KEYS && !screen->paging ? scene_warning(&screen->scene, screen->cursor) : NULL;
    Pen pen = pen_at(screen->hint, 0, 0);
    if (screen->mode == MODE_SEARCH) {
        pen_printf(&pen, STYLE_PLAIN, "/%s", text_string(&screen->search));
        screen->cursor_x = MIN(pen.x, screen->hint.width - 1);
        screen->cursor_y = screen->hint.y;
    } else if (screen->message.length || warning) {
        pen.x = 1;
        pen_put_cut(&pen, STYLE_NOTICE, screen->message.length ? screen->message.bytes : warning->message,
                    screen->hint.width - 1);
    } else {
        if (screen->scene.whatif_revision && !screen->paging && !screen_is_playing(screen))
            draw_whatif_legend(&pen);
        draw_pairs(&pen, hints_for(screen));
    }
}
