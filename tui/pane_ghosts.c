/* The list of ghosts, with Lambda-Man after them. */
#include "tui/commands.h"
#include "tui/pane.h"

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Ghosts (%d)", screen->scene.game->view.ghost_count);
}

static void draw_ghost(const Scene *scene, Pen pen, int ghost) {
    const Pose pose = scene->game->view.ghosts[ghost];
    const Ghost *const state = &scene->game->ghosts[ghost];
    const Style style = ghost == scene->ghost ? STYLE_BOLD : STYLE_PLAIN;
    const int digits = 1 + (scene->game->view.ghost_count > 10) + (scene->game->view.ghost_count > 100);
    pen_put(&pen, style, ghost == scene->ghost ? glyph("▶", ">") : " ");
    pen_printf(&pen, ghost_style(pose, ghost), "%*d%s", digits, ghost, arrow(pose));
    pen_printf(&pen, style, " %d,%d ", pose.x, pose.y);
    pen_fill(&pen, style, " ", digits + 9);
    pen_printf(&pen, style, "%-5s %s", direction_names[pose.direction], vitality_names[pose.vitality]);
    if (state->overruns)
        pen_printf(&pen, STYLE_ERROR, " budget:%d", state->overruns);
    if (state->faults)
        pen_printf(&pen, STYLE_ERROR, " faults:%d", state->faults);
}

static void draw(Screen *screen, Rect body) {
    const Scene *const scene = &screen->scene;
    const View *const view = &scene->game->view;
    PaneState *const pane = &screen->panes[PANE_GHOSTS];
    pane->y = settle_scroll(pane->y, body.height, view->ghost_count + view->has_lambdaman, scene->ghost,
                            pane->follows && view->ghost_count > body.height);
    for (int ghost = pane->y; ghost < MIN(view->ghost_count, pane->y + body.height); ghost++)
        draw_ghost(scene, pen_at(body, 0, ghost - pane->y), ghost);
    if (!view->has_lambdaman)
        return;
    Pen pen = pen_at(body, 1, view->ghost_count - pane->y);
    pen_printf(&pen, STYLE_LAMBDAMAN, "%s%s", glyph("λ", "L"), arrow(view->lambdaman));
    pen_printf(&pen, STYLE_PLAIN, " %d,%d ", view->lambdaman.x, view->lambdaman.y);
    pen_fill(&pen, STYLE_PLAIN, " ", 10);
    pen_put(&pen, STYLE_PLAIN, direction_names[view->lambdaman.direction]);
}

static void click(Screen *screen, Rect body, int x, int y) {
    (void)body;
    (void)x;
    if (screen->panes[PANE_GHOSTS].y + y < screen->scene.game->view.ghost_count)
        screen_command(screen, "ghost %d", screen->panes[PANE_GHOSTS].y + y);
}

const Pane ghosts_pane = {title, draw, scroll_plainly, click};
