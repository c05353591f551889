/* The maze pane. actors.c draws the ghosts and Lambda-Man on it. projection.h explains zooms and tiles. */
#include "tui/pane_maze.h"

#include "debug/changes.h"
#include "tui/actors.h"
#include "tui/commands.h"
#include "tui/layout.h"

static Projection projection_of(const Screen *screen, Rect body) {
    const PaneState *const pane = &screen->panes[PANE_MAZE];
    Projection projection = projection_at(screen->zoom);
    projection.body = body;
    projection.body.width -= body.width % projection.columns;
    projection.left = pane->x;
    projection.top = pane->y;
    return projection;
}

static void fill_square(const Projection *projection, int x, int y, Style style, const char *text) {
    Pen pen = pen_on(projection, x, y);
    pen_fill(&pen, style, text, pen.x + projection->columns);
}

static void draw_square(const Scene *scene, const Projection *projection, int x, int y) {
    static const struct {
        const char *unicode, *ascii;
        Style style;
    } foods[SQUARE_COUNT] = {
        [SQUARE_PILL] = {"·", ".", STYLE_PILL},
        [SQUARE_POWER_PILL] = {"●", "o", STYLE_POWER},
        [SQUARE_FRUIT] = {"%", "%", STYLE_ERROR},
    };
    const uint8_t square = scene->game->view.squares[y][x];
    const bool probed = scene->probed[y][x] && !scene->whatif_revision;
    Pen pen = pen_on(projection, x, y);
    if (probed)
        fill_square(projection, x, y, STYLE_PROBED,
                    square == SQUARE_WALL ? glyph("▓", "X") : glyph("░", ":"));
    else if (square == SQUARE_WALL)
        fill_square(projection, x, y, scene->whatif_revision ? STYLE_BORDER : STYLE_WALL, glyph("█", "#"));
    if (is_food(square) && !(probed && projection->columns == 1))
        pen_put(&pen, foods[square].style, glyph(foods[square].unicode, foods[square].ascii));
}

/* At ZOOM_HALVES a half block shows each wall. Further out, walls would be noise, so the shade of a tile
 * shows whether it has pills left. */
static void draw_zoomed_out(const Scene *scene, const Projection *projection, int x, int y) {
    static const char *const halves[][4] = {{" ", "▀", "▄", "█"}, {" ", "\"", ",", "#"}};
    const Maze *const maze = scene->game->setup.maze;
    bool pills = false;
    bool probed = false;
    for (int row = y; row < MIN(y + projection->down, maze->height); row++)
        for (int column = x; column < MIN(x + projection->across, maze->width); column++) {
            pills |= scene->game->view.squares[row][column] == SQUARE_PILL;
            probed |= scene->probed[row][column];
        }
    const int walls = !maze_is_open(maze, x, y) + 2 * (y + 1 < maze->height && !maze_is_open(maze, x, y + 1));
    Pen pen = pen_on(projection, x, y);
    if (projection->across == 1)
        pen_put(&pen, probed ? STYLE_PROBED : STYLE_WALL, glyph(halves[0][walls], halves[1][walls]));
    else
        pen_put(&pen, probed ? STYLE_PROBED : STYLE_WALL, pills ? glyph("▒", ":") : glyph("░", "."));
}

/* A tile of several squares shows their commonest request. */
static void draw_whatif(const Scene *scene, const Projection *projection, int x, int y) {
    const Maze *const maze = scene->game->setup.maze;
    int counts[NO_REQUEST + 1] = {0};
    int commonest = NO_REQUEST;
    for (int row = y; row < y + projection->down; row++)
        for (int column = x; column < x + projection->across; column++)
            if (maze_is_open(maze, column, row) &&
                ++counts[scene->whatif.requests[row][column]] > counts[commonest])
                commonest = scene->whatif.requests[row][column];
    Pen pen = pen_on(projection, x, y);
    if (counts[commonest]) {
        fill_square(projection, x, y, whatif_style(commonest), " ");
        pen_put(&pen, whatif_style(commonest), whatif_glyph(commonest));
    }
}

/* Marks the selected ghost's latest squares and its next one, each in the last column of the tile. */
static void draw_trail(const Scene *scene, const Projection *projection) {
    const Style style = ghost_text_style(scene->ghost);
    for (int age = 0; age < scene->trail_length; age++) {
        const Pose square = scene->trail[age];
        Pen pen = pen_on(projection, square.x, square.y);
        pen.x += projection->columns - 1;
        if (projection->columns == 2 || !scene->probed[square.y][square.x])
            pen_put(&pen, style, glyph("•", "+"));
    }
    if (scene->game->status.running != scene->ghost || scene->run.turn.rule == RULE_WALLED_IN)
        return;
    const Pose next = pose_after(scene->run.pose, scene->run.turn.direction);
    Pen pen = pen_on(projection, next.x, next.y);
    pen.x += projection->columns - 1;
    pen_put(&pen, style, arrow(next));
}

/* The pane follows the selected ghost, or Lambda-Man while the user steers him. */
static Pose followed_pose(const Screen *screen) {
    const View *const view = &screen->scene.game->view;
    const bool steering = screen_is_playing(screen) && session_can_steer(screen->console->session);
    return steering ? view->lambdaman : view->ghosts[screen->scene.ghost];
}

static void draw(Screen *screen, Rect body) {
    const Scene *const scene = &screen->scene;
    const Maze *const maze = scene->game->setup.maze;
    const Rect extent = maze_extent(maze, screen->zoom);
    PaneState *const pane = &screen->panes[PANE_MAZE];
    Projection projection = projection_at(screen->zoom);
    const int tiles = body.width / projection.columns;
    pane->x = adjust_scroll(pane->x, tiles, extent.width / projection.columns,
                            followed_pose(screen).x / projection.across, pane->follows);
    pane->y = adjust_scroll(pane->y, body.height, extent.height, followed_pose(screen).y / projection.down,
                            pane->follows);
    projection = projection_of(
        screen, (Rect){body.x, body.y, MIN(body.width, extent.width), MIN(body.height, extent.height)});
    for (int y = projection.top * projection.down;
         y < MIN(maze->height, (projection.top + body.height) * projection.down); y += projection.down)
        for (int x = projection.left * projection.across;
             x < MIN(maze->width, (projection.left + tiles) * projection.across); x += projection.across) {
            if (screen->zoom < ZOOM_HALVES)
                draw_square(scene, &projection, x, y);
            else
                draw_zoomed_out(scene, &projection, x, y);
            if (scene->whatif_revision)
                draw_whatif(scene, &projection, x, y);
        }
    if (screen->zoom < ZOOM_HALVES && !scene->whatif_revision)
        draw_trail(scene, &projection);
    draw_actors(screen, &projection);
}

static bool is_whole(const Screen *screen) {
    return maze_fits(screen->scene.game->setup.maze, screen->zoom, pane_body(screen, PANE_MAZE));
}

void maze_zoom(Screen *screen, int change) {
    const bool is_small = is_whole(screen) && screen->zoom >= ZOOM_HALVES &&
                          maze_extent(screen->scene.game->setup.maze, screen->zoom).width < USUAL_MAZE_WIDTH;
    if (change < 0 || !is_small)
        screen->zoom = MAX(0, MIN(screen->zoom + change, MAX_ZOOM));
    screen->zoom_is_chosen = change != 0;
    screen->panes[PANE_MAZE].follows = true;
}

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Maze %dx%d%s", screen->scene.game->setup.maze->width,
                screen->scene.game->setup.maze->height, is_whole(screen) ? "" : " cropped");
    if (screen->zoom >= ZOOM_HALVES)
        text_printf(out, " zoom 1:%d", projection_at(screen->zoom).down);
}

/* Selects the ghost that was clicked, or else describes the square. Ghosts that share a tile take turns. */
static void click(Screen *screen, Rect body, int x, int y) {
    const Projection projection = projection_of(screen, body);
    const View *const view = &screen->scene.game->view;
    for (int n = 1; n <= view->ghost_count; n++) {
        const int ghost = (screen->scene.ghost + n) % view->ghost_count;
        const Pen pen = pen_on(&projection, view->ghosts[ghost].x, view->ghosts[ghost].y);
        if (pen.y == y && x >= pen.x && x < pen.x + projection.columns) {
            screen_command(screen, "ghost %d", ghost);
            return;
        }
    }
    const int column = (projection.left + x / projection.columns) * projection.across;
    const int row = (projection.top + y) * projection.down;
    if (column < MAX_SIDE && row < MAX_SIDE)
        text_set(&screen->message, "Square %d,%d: %s", column, row, square_names[view->squares[row][column]]);
}

const Pane maze_pane = {.title = title, .draw = draw, .scroll = scroll_by_offset, .click = click};
