/* The list of ghosts, with Lambda-Man after them. A pane that is low and wide has several brief entries in a
 * row. */
#include "tui/actors.h"
#include "tui/commands.h"
#include "tui/layout.h"
#include "tui/pane.h"

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Ghosts (%d)", screen->scene.game->view.ghost_count);
}

static int entries_per_row(const Screen *screen, Rect body) {
    const View *const view = &screen->scene.game->view;
    if (view->ghost_count + view->has_lambdaman <= body.height || body.width < BRIEF_GHOSTS_FROM_WIDTH)
        return 1;
    return body.width / brief_ghost_width(screen);
}

static void draw_ghost(const Screen *screen, Pen pen, int ghost, bool brief) {
    const Scene *const scene = &screen->scene;
    const Pose pose = scene->game->view.ghosts[ghost];
    const Ghost *const state = &scene->game->ghosts[ghost];
    const Style style = ghost == scene->ghost ? STYLE_BOLD : STYLE_PLAIN;
    const int digits = digits_of(scene->game->view.ghost_count - 1);
    pen_put(&pen, style, ghost == scene->ghost ? glyph("▶", ">") : " ");
    pen_printf(&pen, ghost_style(pose, ghost), "%*d%s", digits, ghost, arrow(pose));
    if (ghost >= 10 && screen->zoom != ZOOM_WIDE)
        pen_printf(&pen, ghost_style(pose, ghost), "%c", ghost_letter(ghost));
    pen_printf(&pen, style, " %d,%d", pose.x, pose.y);
    pen_put(&pen, STYLE_ERROR, brief && (state->overruns || state->faults) ? "!" : " ");
    if (brief)
        return;
    pen_fill(&pen, style, " ", digits + 9);
    pen_printf(&pen, style, "%-5s %s", direction_names[pose.direction], vitality_names[pose.vitality]);
    if (state->overruns)
        pen_printf(&pen, STYLE_ERROR, " budget:%d", state->overruns);
    if (state->faults)
        pen_printf(&pen, STYLE_ERROR, " faults:%d", state->faults);
}

static void draw_lambdaman(Pose pose, Pen pen, bool brief) {
    pen.x++;
    pen_printf(&pen, STYLE_LAMBDAMAN, "%s%s", glyph("λ", "L"), arrow(pose));
    pen_printf(&pen, STYLE_PLAIN, " %d,%d ", pose.x, pose.y);
    if (brief)
        return;
    pen_fill(&pen, STYLE_PLAIN, " ", 10);
    pen_put(&pen, STYLE_PLAIN, direction_names[pose.direction]);
}

static void draw(Screen *screen, Rect body) {
    const View *const view = &screen->scene.game->view;
    PaneState *const pane = &screen->panes[PANE_GHOSTS];
    const int across = entries_per_row(screen, body);
    const int count = view->ghost_count + view->has_lambdaman;
    pane->y = adjust_scroll(pane->y, body.height, (count + across - 1) / across, screen->scene.ghost / across,
                            pane->follows && view->ghost_count > body.height * across);
    for (int entry = pane->y * across; entry < MIN(count, (pane->y + body.height) * across); entry++) {
        const Pen pen = pen_at(body, entry % across * brief_ghost_width(screen), entry / across - pane->y);
        if (entry < view->ghost_count)
            draw_ghost(screen, pen, entry, across > 1);
        else
            draw_lambdaman(view->lambdaman, pen, across > 1);
    }
}

static void click(Screen *screen, Rect body, int x, int y) {
    const int across = entries_per_row(screen, body);
    const int ghost =
        (screen->panes[PANE_GHOSTS].y + y) * across + MIN(x / brief_ghost_width(screen), across - 1);
    if (ghost < screen->scene.game->view.ghost_count)
        screen_command(screen, "ghost %d", ghost);
}

const Pane ghosts_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset, .click = click};
