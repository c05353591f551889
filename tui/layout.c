/* The maze comes first, since it is no use in part. The other panes get the rows that their content needs,
 * and what is left goes to the source and the variables. */
#include "tui/layout.h"

#include "tui/pane.h"
#include "tui/pane_memory.h"
#include "tui/pane_variables.h"
#include "tui/projection.h"

enum {
    LEAST_COLUMNS = 60,
    LEAST_ROWS = 18, /* below these, one pane shows at a time */
    THREE_COLUMNS = 120,
    WIDE_COLUMNS = 160,
    SIDE_WIDTH = 27,
    MEMORY_WIDTH = 52,
    SOURCE_WIDTH = 53, /* that the maze leaves, if it can */
    NARROWEST_MAZE = 20,
    REGISTER_ROWS = 5,
    SOURCE_ROWS = 8,
    LEAST_PANE_ROWS = 2,
};

/* A pane of a column, and the rows that it would like, with its title. */
typedef struct {
    PaneId id;
    int rows;
} PaneHeight;

static Rect cut_top(Rect *area, int rows) {
    rows = MAX(0, MIN(rows, area->height));
    area->y += rows;
    area->height -= rows;
    return (Rect){area->x, area->y - rows, area->width, rows};
}

static Rect cut_bottom(Rect *area, int rows) {
    rows = MAX(0, MIN(rows, area->height));
    area->height -= rows;
    return (Rect){area->x, area->y + area->height, area->width, rows};
}

/* Leaves a column for the line between the two. */
static Rect cut_left(Rect *area, int columns) {
    area->x += columns + 1;
    area->width -= columns + 1;
    return (Rect){area->x - columns - 1, area->y, columns, area->height};
}

static bool is_open(const Screen *screen, PaneId id) {
    return !screen->arrangement->closed[id];
}

static bool is_placed(const Screen *screen, PaneId id) {
    return screen->panes[id].area.height > 0;
}

static int rows_for(const Screen *screen, PaneId id, int usual) {
    const int wanted = screen->arrangement->wanted_rows[id];
    return is_open(screen, id) && !is_placed(screen, id) ? (wanted ? wanted : usual) : 0;
}

/* A height that the user has set is the last to give way. */
static PaneHeight *tallest(const Screen *screen, PaneHeight *shares, size_t count) {
    PaneHeight *best = shares;
    int best_rank = -1;
    for (PaneHeight *share = shares; share < shares + count; share++) {
        const bool yields = !screen->arrangement->wanted_rows[share->id] && share->rows > LEAST_PANE_ROWS;
        const int rank = share->rows + (yields ? screen->whole.height * (int)count + INT16_MAX : 0);
        best = rank > best_rank ? share : best;
        best_rank = MAX(rank, best_rank);
    }
    return best;
}

/* Spare rows go to `filler` if they can, and otherwise to the first pane that can take them. */
static void stack(Screen *screen, Rect column, PaneHeight *shares, size_t count, PaneId filler) {
    PaneHeight *grower = NULL;
    int spare = column.height;
    for (PaneHeight *share = shares; share < shares + count; share++) {
        share->rows = rows_for(screen, share->id, share->rows);
        spare -= share->rows;
        if (share->rows && !screen->arrangement->wanted_rows[share->id] && (!grower || share->id == filler))
            grower = share;
    }
    for (; spare < 0; spare++)
        tallest(screen, shares, count)->rows--;
    for (PaneHeight *share = shares + count; share-- > shares;)
        if (share->rows == 1 && spare > 0) {
            share->rows++;
            spare--;
        } else if (share->rows == 1) { /* a title alone is no use */
            share->rows = 0;
            spare++;
        }
    for (PaneHeight *share = shares; share < shares + count && !(grower && grower->rows); share++)
        grower = share;
    if (grower && grower->rows)
        grower->rows += spare;
    for (const PaneHeight *share = shares; share < shares + count; share++)
        if (share->rows)
            screen->panes[share->id].area = cut_top(&column, share->rows);
}

static int ghost_entries(const Screen *screen) {
    return screen->scene.game->view.ghost_count + screen->scene.game->view.has_lambdaman;
}

int brief_ghost_width(const Screen *screen) {
    const Maze *const maze = screen->scene.game->setup.maze;
    return digits_of(maze->ghost_count - 1) + (maze->ghost_count > 10) + digits_of(maze->width - 1) +
           digits_of(maze->height - 1) + 5;
}

/* Further out than halves, a maze is only a map, so it is cropped instead. `whatif` needs every square. */
static void choose_zoom(Screen *screen, Rect body) {
    const int furthest = screen->arrangement->whatif ? ZOOM_NARROW : ZOOM_HALVES;
    if (screen->zoom_is_chosen)
        return;
    screen->zoom = ZOOM_WIDE;
    for (int zoom = furthest; zoom >= ZOOM_WIDE; zoom--)
        if (maze_fits(screen->scene.game->setup.maze, zoom, body))
            screen->zoom = zoom;
}

/* The maze may reach down beside the timeline. The ghosts go under it if there is room, or if it is cropped
 * anyway. */
static void lay_out_maze(Screen *screen, Rect *area, int widest) {
    const Maze *const maze = screen->scene.game->setup.maze;
    const int rows = MIN(rows_for(screen, PANE_MAZE, area->height + 1), area->height + 1);
    const Rect room = {0, 0, widest, rows - 1};
    choose_zoom(screen, room);
    const Rect extent = maze_extent(maze, screen->zoom);
    const bool whole = maze_fits(maze, screen->zoom, room);
    const int ghost_rows = 1 + MIN(ghost_entries(screen), area->height / 4);
    const bool has_ghosts = is_open(screen, PANE_GHOSTS) && (!whole || widest == area->width ||
                                                             area->height - 1 - extent.height >= ghost_rows);
    const int width =
        MAX(MIN(extent.width, widest),
            has_ghosts || screen->zoom >= ZOOM_HALVES || !whole ? USUAL_MAZE_WIDTH : NARROWEST_MAZE);
    Rect column = cut_left(area, widest == area->width ? widest : width);
    if (whole && extent.height == column.height && !has_ghosts) {
        column.height++;
        cut_left(&screen->timeline, area->width > 0 ? column.width : screen->timeline.width - 1);
    }
    PaneHeight shares[] = {{PANE_MAZE, whole ? 1 + extent.height : column.height - ghost_rows},
                           {PANE_GHOSTS, ghost_rows}};
    stack(screen, column, shares, 1U + has_ghosts, whole ? PANE_GHOSTS : PANE_MAZE);
}

static bool has_listing(const Screen *screen) {
    for (PaneId id = 0; id < PANE_COUNT; id++)
        if (screen->panes[id].type->rows && is_open(screen, id))
            return true;
    return is_open(screen, PANE_SOURCE) || is_open(screen, PANE_CODE);
}

static bool has_machine(const Screen *screen) {
    return is_open(screen, PANE_REGISTERS) || is_open(screen, PANE_VARIABLES) || is_open(screen, PANE_MEMORY);
}

static int ghost_rows_in(const Screen *screen, Rect column) {
    const int across = column.width < BRIEF_GHOSTS_FROM_WIDTH ? 1 : column.width / brief_ghost_width(screen);
    return 1 + MIN((ghost_entries(screen) + across - 1) / across, MAX(column.height / 8, 1));
}

/* All of it where that costs nothing, and otherwise the rows that hold something. */
static int memory_rows_in(const Screen *screen, Rect column, int spare) {
    const int all = 1 + memory_rows(screen, column.width, true);
    return all <= spare ? all
                        : MIN(2 + memory_rows(screen, column.width, false), MAX(spare, column.height / 5));
}

/* The ghosts come here only if they have no place yet. */
static void lay_out_listing(Screen *screen, Rect column, bool with_memory) {
    const int half = is_open(screen, PANE_SOURCE) ? column.height / 2 : SOURCE_ROWS;
    const int spare =
        column.height / 2 >= 1 + memory_rows(screen, column.width, true) ? column.height / 2 : 0;
    PaneHeight shares[PANE_COUNT] = {{PANE_SOURCE, SOURCE_ROWS}, {PANE_CODE, half}};
    size_t count = 2;
    for (PaneId id = 0; id < PANE_COUNT; id++)
        if (screen->panes[id].type->rows)
            shares[count++] = (PaneHeight){id, 1 + screen->panes[id].type->rows(screen, column.width)};
    shares[count++] = (PaneHeight){PANE_GHOSTS, ghost_rows_in(screen, column)};
    if (with_memory)
        shares[count++] = (PaneHeight){PANE_MEMORY, memory_rows_in(screen, column, spare)};
    stack(screen, column, shares, count, PANE_SOURCE);
}

static void lay_out_two_columns(Screen *screen, Rect area) {
    const int ghost_rows = rows_for(screen, PANE_GHOSTS, ghost_rows_in(screen, area));
    if (ghost_rows)
        screen->panes[PANE_GHOSTS].area =
            cut_bottom(&area, has_listing(screen) || has_machine(screen)
                                  ? MIN(ghost_rows, area.height - 2 * LEAST_PANE_ROWS)
                                  : area.height);
    const int listing = rows_for(screen, PANE_SOURCE, 0) + rows_for(screen, PANE_CODE, 0);
    const int machine =
        rows_for(screen, PANE_REGISTERS, REGISTER_ROWS) + rows_for(screen, PANE_MEMORY, LEAST_PANE_ROWS);
    const int usual = rows_for(screen, PANE_VARIABLES, 0) ? rows_for(screen, PANE_VARIABLES, 0)
                                                          : MAX(machine, (area.height - 1) / 2);
    const int rows =
        MAX(MIN(listing ? area.height - listing : usual, area.height - LEAST_PANE_ROWS), LEAST_PANE_ROWS);
    Rect lower = cut_bottom(&area, has_machine(screen) ? (has_listing(screen) ? rows : area.height) : 0);
    lay_out_listing(screen, area, false);
    PaneHeight shares[] = {{PANE_REGISTERS, REGISTER_ROWS}, {PANE_MEMORY, LEAST_PANE_ROWS}};
    if (is_open(screen, PANE_REGISTERS) || is_open(screen, PANE_MEMORY))
        stack(screen,
              cut_left(&lower,
                       is_open(screen, PANE_VARIABLES) ? MIN(SIDE_WIDTH, lower.width / 2 + 1) : lower.width),
              shares, COUNT(shares), PANE_MEMORY);
    if (is_open(screen, PANE_VARIABLES))
        screen->panes[PANE_VARIABLES].area = lower;
}

static int side_width(const Screen *screen) {
    if (screen->whole.width < THREE_COLUMNS || !has_machine(screen))
        return 0;
    return screen->whole.width >= WIDE_COLUMNS ? MEMORY_WIDTH : SIDE_WIDTH;
}

static void lay_out_three_columns(Screen *screen, Rect area) {
    const int side = side_width(screen);
    if (has_listing(screen))
        lay_out_listing(screen, cut_left(&area, area.width - side - 1), side < MEMORY_WIDTH);
    const int variables = 1 + variable_rows(screen, area.width);
    const int spare = area.height - rows_for(screen, PANE_REGISTERS, REGISTER_ROWS) -
                      rows_for(screen, PANE_VARIABLES, variables);
    PaneHeight shares[] = {{PANE_REGISTERS, REGISTER_ROWS},
                           {PANE_VARIABLES, variables},
                           {PANE_MEMORY, memory_rows_in(screen, area, spare)},
                           {PANE_GHOSTS, ghost_rows_in(screen, area)}};
    stack(screen, area, shares, COUNT(shares), PANE_VARIABLES);
}

static void lay_out_panes(Screen *screen, Rect area) {
    const int side = side_width(screen);
    const int kept = has_listing(screen) || !side ? SOURCE_WIDTH + 1 + side + (side > 0) : side + 1;
    const int widest = MAX(area.width - kept, screen->zoom_is_chosen ? area.width / 2 : USUAL_MAZE_WIDTH);
    if (is_open(screen, PANE_MAZE))
        lay_out_maze(screen, &area, has_listing(screen) || has_machine(screen) ? widest : area.width);
    if (area.width <= 0)
        return;
    if (side && area.width > side + SIDE_WIDTH * has_listing(screen) - 1)
        lay_out_three_columns(screen, area);
    else
        lay_out_two_columns(screen, area);
}

/* The console grows over the other panes, which keep their places. */
static void grow_console(Screen *screen, int rows) {
    Rect *const console = &screen->panes[PANE_CONSOLE].area;
    const int extra =
        MIN(rows - console->height, console->y - screen->title.height - screen->timeline.height);
    if (extra <= 0)
        return;
    console->y -= extra;
    console->height += extra;
    screen->timeline = (Rect){0, screen->timeline.y - extra, screen->whole.width, screen->timeline.height};
}

void screen_lay_out(Screen *screen) {
    const PaneId focus = screen->arrangement->focus;
    Rect area = screen->whole;
    const bool small = area.width < LEAST_COLUMNS || area.height < LEAST_ROWS;
    for (int id = 0; id < PANE_COUNT; id++)
        screen->panes[id].area = (Rect){0};
    screen->hint = cut_bottom(&area, area.height > 3);
    const int console =
        MIN(rows_for(screen, PANE_CONSOLE, 1 + screen->whole.height / 7), MAX(area.height - 6, 1));
    screen->panes[PANE_CONSOLE].area = cut_bottom(&area, screen->maximised ? 1 : console);
    screen->title = cut_top(&area, 1);
    screen->timeline = cut_bottom(&area, 1);
    if (!small && !screen->maximised)
        lay_out_panes(screen, area);
    else if (focus != PANE_CONSOLE)
        screen->panes[focus].area = area;
    if ((small || screen->maximised) && focus == PANE_MAZE)
        choose_zoom(screen, pane_body(screen, PANE_MAZE));
    bool is_bare = true;
    for (PaneId id = 0; id < PANE_COUNT; id++) {
        screen->arrangement->rows[id] = screen->panes[id].area.height;
        is_bare &= id == PANE_CONSOLE || !is_placed(screen, id);
    }
    if (is_bare || screen->panes[PANE_CONSOLE].y > 0)
        grow_console(screen, screen->whole.height);
    else if (screen->shows_output)
        grow_console(screen,
                     1 + scrollback_rows(&screen->scrollback, screen->output_start, screen->whole.width));
}

Rect pane_body(const Screen *screen, PaneId id) {
    Rect frame = screen->panes[id].area;
    cut_top(&frame, id != PANE_CONSOLE);
    return frame;
}

int output_height(const Screen *screen) {
    return MAX(
        screen->whole.height - screen->title.height - screen->timeline.height - screen->hint.height - 1, 1);
}
