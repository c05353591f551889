/* The maze. Unzoomed, a square is two columns: what is on it, and then a mark. Zoomed out, a character covers
 * `scale` squares across and twice that down, so squares stay square. */
#include "tui/pane_maze.h"
#include "debug/changes.h"
#include "tui/commands.h"
#include "tui/layout.h"

enum { MAX_ZOOM = 7 };

typedef struct {
    Screen *screen;
    Rect body;
    int across, down; /* squares in a cell */
    int columns;      /* in a cell */
    int left, top;    /* the first cell shown */
} Lens;

static Lens lens_of(Screen *screen, Rect body) {
    const PaneState *const pane = &screen->panes[PANE_MAZE];
    const int scale = screen->zoom ? 1 << (screen->zoom - 1) : 1;
    return (Lens){screen, body, scale, screen->zoom ? 2 * scale : 1, screen->zoom ? 1 : 2, pane->x, pane->y};
}

static Pen pen_on(const Lens *lens, int x, int y) {
    return pen_at(lens->body, (x / lens->across - lens->left) * lens->columns, y / lens->down - lens->top);
}

static void draw_square(const Lens *lens, int x, int y) {
    static const struct {
        const char *unicode, *ascii;
        Style style;
    } looks[SQUARE_COUNT] = {
        [SQUARE_WALL] = {"██", "##", STYLE_WALL},
        [SQUARE_PILL] = {"·", ".", STYLE_PILL},
        [SQUARE_POWER_PILL] = {"●", "o", STYLE_POWER},
        [SQUARE_FRUIT] = {"%", "%", STYLE_ERROR},
    };
    const Scene *const scene = &lens->screen->scene;
    const uint8_t square = scene->game->view.squares[y][x];
    Pen pen = pen_on(lens, x, y);
    if (scene->probed[y][x])
        pen_put(&pen, STYLE_PROBED, square == SQUARE_WALL ? glyph("▓▓", "XX") : glyph("░░", "::"));
    pen = pen_on(lens, x, y);
    if (looks[square].unicode && !(scene->probed[y][x] && square == SQUARE_WALL))
        pen_put(&pen, looks[square].style, glyph(looks[square].unicode, looks[square].ascii));
}

/* Far out, walls would be noise, so the shade shows where pills are left. */
static void draw_block(const Lens *lens, int x, int y) {
    static const char *const halves[][4] = {{" ", "▀", "▄", "█"}, {" ", "\"", ",", "#"}};
    const Scene *const scene = &lens->screen->scene;
    const Maze *const maze = scene->game->setup.maze;
    bool pills = false;
    bool probed = false;
    for (int row = y; row < MIN(y + lens->down, maze->height); row++)
        for (int column = x; column < MIN(x + lens->across, maze->width); column++) {
            pills |= scene->game->view.squares[row][column] == SQUARE_PILL;
            probed |= scene->probed[row][column];
        }
    const int walls = !maze_is_open(maze, x, y) + 2 * (y + 1 < maze->height && !maze_is_open(maze, x, y + 1));
    Pen pen = pen_on(lens, x, y);
    if (lens->across == 1)
        pen_put(&pen, probed ? STYLE_PROBED : STYLE_WALL, glyph(halves[0][walls], halves[1][walls]));
    else
        pen_put(&pen, probed ? STYLE_PROBED : STYLE_WALL, pills ? glyph("▒", ":") : glyph("░", "."));
}

static void draw_trail(const Lens *lens) {
    const Scene *const scene = &lens->screen->scene;
    const Style ink = (Style)(STYLE_GHOST_INK + scene->ghost % GHOST_COLOURS);
    for (int age = 0; age < scene->trail_length; age++) {
        Pen pen = pen_on(lens, scene->trail[age].x, scene->trail[age].y);
        pen.x++;
        pen_put(&pen, ink, glyph("•", "+"));
    }
    if (scene->game->status.running != scene->ghost || scene->run.turn.rule == RULE_WALLED_IN)
        return;
    const Pose next = pose_after(scene->run.pose, scene->run.turn.direction);
    Pen pen = pen_on(lens, next.x, next.y);
    pen.x++;
    pen_put(&pen, ink, arrow(next));
}

static void draw_ghost(const Lens *lens, int ghost) {
    const Pose pose = lens->screen->scene.game->view.ghosts[ghost];
    Pen pen = pen_on(lens, pose.x, pose.y);
    pen_printf(&pen, ghost_style(pose, ghost), "%d%s", ghost % 10, lens->columns == 2 ? arrow(pose) : "");
}

static void draw_actors(const Lens *lens) {
    const View *const view = &lens->screen->scene.game->view;
    for (int ghost = view->ghost_count; ghost-- > 0;)
        draw_ghost(lens, ghost);
    draw_ghost(lens, lens->screen->scene.ghost);
    Pen pen = pen_on(lens, view->lambdaman.x, view->lambdaman.y);
    if (view->has_lambdaman)
        pen_printf(&pen, STYLE_LAMBDAMAN, "%s%s", glyph("λ", "L"),
                   lens->columns == 2 ? arrow(view->lambdaman) : "");
}

/* Whoever steers Lambda-Man needs to see him. */
static Pose followed(const Screen *screen) {
    const bool steering = screen->mode == MODE_ANIMATING && session_can_steer(screen->console->session);
    return steering ? screen->scene.game->view.lambdaman
                    : screen->scene.game->view.ghosts[screen->scene.ghost];
}

static void draw(Screen *screen, Rect body) {
    const Maze *const maze = screen->scene.game->setup.maze;
    PaneState *const pane = &screen->panes[PANE_MAZE];
    Lens lens = lens_of(screen, body);
    const int cells = body.width / lens.columns;
    pane->x = settle_scroll(pane->x, cells, (maze->width + lens.across - 1) / lens.across,
                            followed(screen).x / lens.across, pane->follows);
    pane->y = settle_scroll(pane->y, body.height, (maze->height + lens.down - 1) / lens.down,
                            followed(screen).y / lens.down, pane->follows);
    body.width = cells * lens.columns;
    lens = lens_of(screen, body);
    for (int y = lens.top * lens.down; y < MIN(maze->height, (lens.top + body.height) * lens.down);
         y += lens.down)
        for (int x = lens.left * lens.across; x < MIN(maze->width, (lens.left + cells) * lens.across);
             x += lens.across)
            (screen->zoom ? draw_block : draw_square)(&lens, x, y);
    if (!screen->zoom)
        draw_trail(&lens);
    draw_actors(&lens);
}

void maze_zoom(Screen *screen, int change) {
    const Maze *const maze = screen->scene.game->setup.maze;
    const Lens lens = lens_of(screen, pane_body(screen, PANE_MAZE));
    const bool fits = lens.body.width / lens.columns * lens.across >= maze->width &&
                      lens.body.height * lens.down >= maze->height;
    if (change < 0 || !fits || !screen->zoom)
        screen->zoom = MAX(0, MIN(screen->zoom + change, MAX_ZOOM));
    screen->panes[PANE_MAZE].follows = true;
}

static void title(const Screen *screen, Text *out) {
    text_printf(out, "Maze %dx%d", screen->scene.game->setup.maze->width,
                screen->scene.game->setup.maze->height);
    if (screen->zoom)
        text_printf(out, "  zoom 1:%d", 1 << screen->zoom);
}

/* Ghosts that share a square are selected in turn. */
static void click(Screen *screen, Rect body, int x, int y) {
    const Lens lens = lens_of(screen, body);
    const View *const view = &screen->scene.game->view;
    for (int n = 1; n <= view->ghost_count; n++) {
        const int ghost = (screen->scene.ghost + n) % view->ghost_count;
        const Pen pen = pen_on(&lens, view->ghosts[ghost].x, view->ghosts[ghost].y);
        if (pen.y == y && x >= pen.x && x < pen.x + lens.columns) {
            screen_command(screen, "ghost %d", ghost);
            return;
        }
    }
    const int column = (lens.left + x / lens.columns) * lens.across;
    const int row = (lens.top + y) * lens.down;
    if (column < MAX_SIDE && row < MAX_SIDE)
        text_set(&screen->message, "Square %d,%d: %s", column, row, square_names[view->squares[row][column]]);
}

const Pane maze_pane = {title, draw, scroll_plainly, click};
