#include "tui/bars.h"

#include <inttypes.h>
#include <string.h>

#include "debug/changes.h"

void draw_title_bar(const Screen *screen) {
    const Game *const game = screen->scene.game;
    const Status *const status = &game->status;
    const char *const reason = text_string(&screen->console->status);
    Pen pen = pen_at(screen->title, 0, 0);
    pen_printf(&pen, STYLE_BAR, " ghostdbg   tick %d   score %" PRId64 "   lives %d",
               game_end_tick_number(game), status->score, status->lives);
    if (status->fright_end != NEVER)
        pen_printf(&pen, STYLE_BAR, "   fright %d", status->fright_end - status->tick);
    char *const right = xformat(" %s%sghost %d ", reason, *reason ? ", " : "", screen->scene.ghost);
    pen_fill(&pen, STYLE_BAR, " ", screen->title.width - (int)strlen(right));
    pen_put(&pen, *reason ? STYLE_ALERT : STYLE_BAR, right);
    free(right);
}

/* Pairs of a key and what it does, as many as fit. */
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
    if (screen->mode == MODE_ANIMATING)
        return session_can_steer(screen->console->session) ? steering : animating;
    if (screen->paging)
        return paging;
    return screen->mode == MODE_KEYS ? keys : prompt;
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
        draw_pairs(&pen, hints_for(screen));
    }
}
