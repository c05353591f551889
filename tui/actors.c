#include "tui/actors.h"

#include <stdio.h>
#include <string.h>

#include "console/wording.h"
#include "debug/collisions.h"
#include "tui/pane.h"

enum { MAX_GHOST_MARKERS = 8 };

typedef struct {
    char text[8];
} ActorLabel;

char ghost_letter(int ghost) {
    static const char marks[] = "0123456789abcdefghijklmnopqrstuvwxyz=";
    return marks[MIN(ghost, (int)sizeof marks - 2)];
}

static ActorLabel number_of(int ghost) {
    ActorLabel label;
    snprintf(label.text, sizeof label.text, "%d", (uint8_t)ghost);
    return label;
}

static bool is_visible(Pen pen) {
    return rect_holds(pen.area, pen.area.x + pen.x, pen.area.y + pen.y);
}

/* The arrow for the edge that the pen lies furthest beyond, counted in tiles. */
static const char *edge_marker_for(Pen pen, int columns) {
    const int beyond[] = {-pen.y, (pen.x - pen.area.width) / columns + (pen.x >= pen.area.width),
                          pen.y - pen.area.height + 1, -pen.x / columns};
    static const char *const arrows[][DIRECTION_COUNT] = {{"▲", "►", "▼", "◄"}, {"^", ">", "v", "<"}};
    int furthest = UP;
    for (int direction = RIGHT; direction < DIRECTION_COUNT; direction++)
        if (beyond[direction] > beyond[furthest])
            furthest = direction;
    return glyph(arrows[0][furthest], arrows[1][furthest]);
}

/* A marker that would cover another moves along the edge, by 0, -1, 1, -2 and so on. `taken` has the columns
 * in use in each row. In ASCII a marker is in brackets, or it would look like a ghost on that square. */
static void draw_edge_marker(Pen pen, int columns, Style style, const char *label, Set *taken) {
    char *const text =
        xformat("%s%s%s%s", glyph("", "("), label, edge_marker_for(pen, columns), glyph("", ")"));
    const int width = text_columns(text, strlen(text));
    const Rect room = {.width = MIN(pen.area.width, SET_END) - width + 1,
                       .height = MIN(pen.area.height, MAX_SIDE)};
    const int x = MAX(0, MIN(pen.x, room.width - 1));
    const int y = MAX(0, MIN(pen.y, room.height - 1));
    const bool beside = pen.x < 0 || pen.x >= pen.area.width;
    for (int tries = 0; tries < 2 * MAX(room.width, room.height); tries++) {
        const int shift = tries % 2 ? -(tries + 1) / 2 : tries / 2;
        pen = beside ? pen_at(pen.area, x, y + shift) : pen_at(pen.area, x + shift, y);
        if (!rect_holds(room, pen.x, pen.y))
            continue;
        const Set needed = set_range(pen.x, pen.x + width - 1);
        if (set_meets(&needed, &taken[pen.y]))
            continue;
        set_join(&taken[pen.y], &needed);
        pen_put(&pen, style, text);
        break;
    }
    free(text);
}

static void draw_pins(const Screen *screen, const Projection *projection, Set *taken) {
    const Session *const session = screen->console->session;
    const Pins *const pins = session_pins(session);
    for (size_t i = 0; i < pins->count; i++) {
        const PinPlace place = session_pin_place(session, &pins->items[i]);
        const ActorLabel label = {{pin_letter(&pins->items[i])}};
        const int64_t far = 4 * (int64_t)MAX_SIDE;
        const int x = (int)MAX(-far, MIN(place.x, far));
        const int y = (int)MAX(-far, MIN(place.y, far));
        if (!place.known || place.error)
            continue;
        /* A negative coordinate is scaled up, or the projection would round it to 0, inside the maze. */
        Pen pen = pen_on(projection, x < 0 ? x * projection->across : x, y < 0 ? y * projection->down : y);
        if (is_visible(pen))
            pen_printf(&pen, STYLE_PIN, "%-*s", projection->columns, label.text);
        else
            draw_edge_marker(pen, projection->columns, STYLE_PIN, label.text, taken);
    }
}

static int distance_from_selected(const Scene *scene, int ghost) {
    return apart(scene->game->view.ghosts[ghost], scene->game->view.ghosts[scene->ghost]);
}

/* If many ghosts are out of view, only those nearest to the selected one get markers. */
static void mark_hidden_ghosts(const Scene *scene, const Projection *projection, Set *taken) {
    const View *const view = &scene->game->view;
    Set outside = {{0}};
    for (int ghost = 0; ghost < view->ghost_count; ghost++)
        if (!is_visible(pen_on(projection, view->ghosts[ghost].x, view->ghosts[ghost].y)))
            set_add(&outside, ghost);
    for (int shown = 0; shown < MAX_GHOST_MARKERS && set_size(&outside); shown++) {
        int nearest = set_next(&outside, 0);
        FOR_EACH(ghost, &outside)
            if (distance_from_selected(scene, ghost) < distance_from_selected(scene, nearest))
                nearest = ghost;
        set_remove(&outside, nearest);
        const Pose pose = view->ghosts[nearest];
        draw_edge_marker(pen_on(projection, pose.x, pose.y), projection->columns, ghost_text_style(nearest),
                         number_of(nearest).text, taken);
    }
}

/* A number of three digits spills onto the next square. */
static void draw_ghost(const Scene *scene, const Projection *projection, int ghost) {
    const Pose pose = scene->game->view.ghosts[ghost];
    Pen pen = pen_on(projection, pose.x, pose.y);
    if (!is_visible(pen))
        return;
    if (projection->columns == 1)
        pen_printf(&pen, ghost_style(pose, ghost), "%c", ghost_letter(ghost));
    else
        pen_printf(&pen, ghost_style(pose, ghost), "%d%s", ghost, ghost < 10 ? arrow(pose) : "");
}

static void draw_lambdaman(const Scene *scene, const Projection *projection) {
    const Pose pose = scene->game->view.lambdaman;
    Pen pen = pen_on(projection, pose.x, pose.y);
    if (scene->game->view.has_lambdaman)
        pen_printf(&pen, STYLE_LAMBDAMAN, "%s%s", glyph("λ", "L"),
                   projection->columns == 2 ? arrow(pose) : "");
}

static void draw_collision(const Screen *screen, const Projection *projection) {
    const Game *const game = screen->scene.game;
    const int ghost = session_collider(screen->console->session);
    Pen pen = pen_on(projection, game->status.collision.x, game->status.collision.y);
    if (projection->columns == 2)
        pen_printf(&pen, ghost_style(game->view.ghosts[ghost], ghost), "%d", ghost);
    pen_put(&pen, STYLE_ALERT, glyph("λ", "L"));
}

void draw_actors(const Screen *screen, const Projection *projection) {
    const Scene *const scene = &screen->scene;
    const View *const view = &scene->game->view;
    const Pen lambdaman = pen_on(projection, view->lambdaman.x, view->lambdaman.y);
    Set taken[MAX_SIDE] = {{{0}}};
    if (view->has_lambdaman && !is_visible(lambdaman))
        draw_edge_marker(lambdaman, projection->columns, STYLE_LAMBDAMAN, glyph("λ", "L"), taken);
    draw_pins(screen, projection, taken);
    mark_hidden_ghosts(scene, projection, taken);
    for (int ghost = view->ghost_count; ghost-- > 0;)
        draw_ghost(scene, projection, ghost);
    draw_ghost(scene, projection, scene->ghost);
    draw_lambdaman(scene, projection);
    if (session_shows_collision(screen->console->session))
        draw_collision(screen, projection);
}
