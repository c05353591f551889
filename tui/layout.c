/* Divides the terminal among the panes, afresh for each redraw. The title bar takes the top row, and the
 * timeline, the console and the hint line take the bottom. What lies between has two or three columns:
 *
 *     below 120 columns                      from 120 columns
 *     +--------+-----------------------+     +--------+---------------+-----------+
 *     | maze   | source, code          |     | maze   | source, code  | registers |
 *     |        +-----------+-----------+     |        |               | variables |
 *     |        | registers | variables |     +--------+---------------+           |
 *     +--------+ memory    |           |     | ghosts | memory, below | memory,   |
 *     | ghosts |           |           |     |        | 160 columns   | from 160  |
 *     +--------+-----------+-----------+     +--------+---------------+-----------+
 *
 * The "listing" is the source, the code, and any pane that has a `rows` function (see pane.h). The "data"
 * panes are the registers, the variables and the memory. The third column is the "side".
 *
 * The maze is placed first, because a part of a maze is of little use. Within a column, each pane asks for
 * the rows that its content needs, or that the user has set with `winheight`, and stack_panes() shrinks or
 * grows them to fit. A pane is placed only once. So the ghosts' pane is offered several places in turn, and
 * takes the first. Heights include the pane's title row. */
#include "tui/layout.h"

#include "tui/pane.h"
#include "tui/pane_memory.h"
#include "tui/pane_variables.h"
#include "tui/projection.h"

enum {
    MIN_COLUMNS = 60, /* a terminal narrower or lower than these shows one pane at a time */
    MIN_ROWS = 18,
    SIDE_FROM_WIDTH = 120,
    WIDE_SIDE_FROM_WIDTH = 160,
    SIDE_WIDTH = 27,
    WIDE_SIDE_WIDTH = 52, /* enough for 16 bytes of memory in a row */
    SOURCE_WIDTH = 53,    /* the maze leaves this much for the source, if it can */
    MIN_MAZE_WIDTH = 20,
    MIN_WHY_WIDTH = 36, /* under the maze, where its rows wrap, and so need: */
    WHY_ROWS_UNDER_MAZE = 14,
    MIN_SOURCE_ROWS = 5, /* beside the answer of `why` */

    REGISTER_ROWS = 5,
    SOURCE_ROWS = 8,
    MIN_PANE_ROWS = 2,
};

typedef struct {
    PaneId id;
    int rows;
} PaneHeight;

/* Each cut_ function removes a strip from one edge of the area, and returns the strip. */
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

/* Removes one column more, for the border. */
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

static bool has_user_height(const Screen *screen, PaneId id) {
    return screen->arrangement->wanted_rows[id] != 0;
}

static bool has_data(const Screen *screen) {
    return is_open(screen, PANE_REGISTERS) || is_open(screen, PANE_VARIABLES) || is_open(screen, PANE_MEMORY);
}

/* The height that a pane asks for: 0 if it is closed or placed, else the user's choice, else `usual`. */
static int rows_for(const Screen *screen, PaneId id, int usual) {
    if (!is_open(screen, id) || is_placed(screen, id))
        return 0;
    return has_user_height(screen, id) ? screen->arrangement->wanted_rows[id] : usual;
}

/* The rows that a pane with a `rows` function asks for, with its title; 0 for any other. */
static int extra_pane_rows(const Screen *screen, PaneId id, int width) {
    const Pane *const type = screen->panes[id].type;
    const int body = type->rows ? type->rows(screen, width) : 0;
    return body ? rows_for(screen, id, 1 + body) : 0;
}

static int extra_listing_rows(const Screen *screen, int width) {
    int rows = 0;
    for (PaneId id = 0; id < PANE_COUNT; id++)
        rows += extra_pane_rows(screen, id, width);
    return rows;
}

static bool has_listing(const Screen *screen) {
    return is_open(screen, PANE_SOURCE) || is_open(screen, PANE_CODE) ||
           extra_listing_rows(screen, screen->whole.width);
}

/* The tallest pane, except that a height which the user has set, or a minimal one, shrinks last. */
static PaneHeight *next_to_shrink(const Screen *screen, PaneHeight *panes, size_t count) {
    PaneHeight *tallest = panes;
    PaneHeight *flexible = NULL;
    for (PaneHeight *pane = panes; pane < panes + count; pane++) {
        const bool is_flexible = !has_user_height(screen, pane->id) && pane->rows > MIN_PANE_ROWS;
        if (pane->rows > tallest->rows)
            tallest = pane;
        if (is_flexible && (!flexible || pane->rows > flexible->rows))
            flexible = pane;
    }
    return flexible ? flexible : tallest;
}

/* Fills a column with panes, from the top. Spare rows go to `filler`. If it is absent or the user has set
 * its height, they go to the first pane whose height is not set, or else to the first that is shown. */
static void stack_panes(Screen *screen, Rect column, PaneHeight *panes, size_t count, PaneId filler) {
    PaneHeight *const end = panes + count;
    PaneHeight *growing = NULL;
    int spare = column.height;
    for (PaneHeight *pane = panes; pane < end; pane++) {
        pane->rows = rows_for(screen, pane->id, pane->rows);
        spare -= pane->rows;
        if (pane->rows && !has_user_height(screen, pane->id) && (!growing || pane->id == filler))
            growing = pane;
    }
    for (; spare < 0; spare++)
        next_to_shrink(screen, panes, count)->rows--;
    /* A title alone is useless, so a pane of one row gets a second, or is dropped in favour of one above. */
    for (PaneHeight *pane = end; pane-- > panes;)
        if (pane->rows == 1 && spare > 0) {
            pane->rows++;
            spare--;
        } else if (pane->rows == 1) {
            pane->rows = 0;
            spare++;
        }
    for (PaneHeight *pane = panes; pane < end && !(growing && growing->rows); pane++)
        growing = pane;
    if (growing && growing->rows)
        growing->rows += spare;
    for (const PaneHeight *pane = panes; pane < end; pane++)
        if (pane->rows)
            screen->panes[pane->id].area = cut_top(&column, pane->rows);
}

static int ghost_entries(const Screen *screen) {
    return screen->scene.game->view.ghost_count + screen->scene.game->view.has_lambdaman;
}

int brief_ghost_width(const Screen *screen) {
    const Maze *const maze = screen->scene.game->setup.maze;
    return digits_of(maze->ghost_count - 1) + (maze->ghost_count > 10) + digits_of(maze->width - 1) +
           digits_of(maze->height - 1) + 5;
}

/* Picks the closest zoom at which the whole maze fits. Beyond ZOOM_HALVES no walls show, so a larger maze
 * is cropped instead. `whatif` needs a character for each square. */
static void choose_zoom(Screen *screen, Rect body) {
    const int furthest = screen->arrangement->whatif ? ZOOM_NARROW : ZOOM_HALVES;
    if (screen->zoom_is_chosen)
        return;
    screen->zoom = ZOOM_WIDE;
    for (int zoom = furthest; zoom >= ZOOM_WIDE; zoom--)
        if (maze_fits(screen->scene.game->setup.maze, zoom, body))
            screen->zoom = zoom;
}

/* Cuts the maze's column from the area. A maze that is one row too tall takes that row from the timeline. The
 * ghosts go under the maze if they fit, if it is cropped anyway, or if it has the full width. The Why pane
 * goes under them if there is room. */
static void lay_out_maze(Screen *screen, Rect *area, int max_width) {
    const Maze *const maze = screen->scene.game->setup.maze;
    const int max_rows = MIN(rows_for(screen, PANE_MAZE, area->height + 1), area->height + 1);
    const Rect room = {.width = max_width, .height = max_rows - 1};
    choose_zoom(screen, room);
    const Rect extent = maze_extent(maze, screen->zoom);
    const bool cropped = !maze_fits(maze, screen->zoom, room);
    const bool full_width = max_width == area->width;
    const int ghost_rows = 1 + MIN(ghost_entries(screen), area->height / 4);
    const bool ghosts_fit = 1 + extent.height + ghost_rows <= area->height;
    const bool has_ghosts = is_open(screen, PANE_GHOSTS) && (ghosts_fit || cropped || full_width);

    /* The list of ghosts needs the usual width, and so does a title that says "cropped" or gives the zoom. */
    const bool needs_width = has_ghosts || cropped || screen->zoom >= ZOOM_HALVES;
    const int min_width = needs_width ? USUAL_MAZE_WIDTH : MIN_MAZE_WIDTH;
    Rect column = cut_left(area, full_width ? max_width : MAX(MIN(extent.width, max_width), min_width));
    if (!cropped && extent.height == column.height && !has_ghosts) {
        column.height++;
        cut_left(&screen->timeline, area->width > 0 ? column.width : screen->timeline.width - 1);
    }
    PaneHeight panes[] = {{PANE_MAZE, cropped ? column.height - ghost_rows : 1 + extent.height},
                          {PANE_GHOSTS, ghost_rows},
                          {PANE_WHY, extra_pane_rows(screen, PANE_WHY, column.width)}};
    const bool has_why = has_ghosts && !cropped && column.width >= MIN_WHY_WIDTH &&
                         screen_wants_why(screen) &&
                         column.height - panes[0].rows - ghost_rows >= WHY_ROWS_UNDER_MAZE;
    if (has_why)
        stack_panes(screen, column, panes, COUNT(panes), PANE_WHY);
    else
        stack_panes(screen, column, panes, has_ghosts ? 2 : 1, cropped ? PANE_MAZE : PANE_GHOSTS);
}

/* Away from the maze, the list of ghosts asks for at most an eighth of its column. */
static int ghost_rows_in(const Screen *screen, Rect column) {
    const int across = column.width < BRIEF_GHOSTS_FROM_WIDTH ? 1 : column.width / brief_ghost_width(screen);
    return 1 + MIN((ghost_entries(screen) + across - 1) / across, MAX(column.height / 8, 1));
}

/* Asks for all of memory if that fits in `spare` rows, and otherwise only for the rows in use. */
static int memory_rows_in(const Screen *screen, Rect column, int spare) {
    const int all = 1 + memory_rows(screen, column.width, true);
    if (all <= spare)
        return all;
    const int in_use = 2 + memory_rows(screen, column.width, false); /* with "the rest is 0" */
    return MIN(in_use, MAX(spare, column.height / 5));
}

static void lay_out_listing(Screen *screen, Rect column, bool with_memory) {
    const int half = column.height / 2;
    PaneHeight panes[PANE_COUNT] = {{PANE_SOURCE, SOURCE_ROWS},
                                    {PANE_CODE, is_open(screen, PANE_SOURCE) ? half : SOURCE_ROWS}};
    size_t count = 2;
    for (PaneId id = 0; id < PANE_COUNT; id++)
        if (extra_pane_rows(screen, id, column.width))
            panes[count++] = (PaneHeight){id, extra_pane_rows(screen, id, column.width)};
    panes[count++] = (PaneHeight){PANE_GHOSTS, ghost_rows_in(screen, column)};
    if (with_memory) {
        const bool fits_in_half = 1 + memory_rows(screen, column.width, true) <= half;
        panes[count++] = (PaneHeight){PANE_MEMORY, memory_rows_in(screen, column, fits_in_half ? half : 0)};
    }
    stack_panes(screen, column, panes, count, PANE_SOURCE);
}

/* How many of `height` rows the data panes get when they lie under the listing. It is about half, unless the
 * user has set the height of the listing or of the variables. They give way to the Why pane where there is no
 * room for both. */
static int data_rows(const Screen *screen, int width, int height) {
    if (!has_data(screen))
        return 0;
    if (!has_listing(screen))
        return height;
    const int set_listing = rows_for(screen, PANE_SOURCE, 0) + rows_for(screen, PANE_CODE, 0);
    const int set_variables = rows_for(screen, PANE_VARIABLES, 0);
    const int needed =
        rows_for(screen, PANE_REGISTERS, REGISTER_ROWS) + rows_for(screen, PANE_MEMORY, MIN_PANE_ROWS);
    int rows = MAX(needed, (height - 1) / 2);
    const int extra = extra_listing_rows(screen, width);
    if (set_listing)
        rows = height - set_listing - extra;
    else if (set_variables)
        rows = set_variables;
    else if (extra && height - SOURCE_ROWS - extra < REGISTER_ROWS)
        return 0;
    else if (extra)
        rows = MIN(rows, height - SOURCE_ROWS - extra);
    return MAX(MIN(rows, height - MIN_PANE_ROWS), MIN_PANE_ROWS);
}

/* The area is what the maze has left, here and for three columns. */
static void lay_out_two_columns(Screen *screen, Rect area) {
    const int ghost_rows = rows_for(screen, PANE_GHOSTS, ghost_rows_in(screen, area));
    if (ghost_rows) {
        const bool alone = !has_listing(screen) && !has_data(screen);
        const int rows = alone ? area.height : MIN(ghost_rows, area.height - 2 * MIN_PANE_ROWS);
        screen->panes[PANE_GHOSTS].area = cut_bottom(&area, rows);
    }
    Rect data = cut_bottom(&area, data_rows(screen, area.width, area.height));
    lay_out_listing(screen, area, false);
    if (is_open(screen, PANE_REGISTERS) || is_open(screen, PANE_MEMORY)) {
        PaneHeight panes[] = {{PANE_REGISTERS, REGISTER_ROWS}, {PANE_MEMORY, MIN_PANE_ROWS}};
        const int width = is_open(screen, PANE_VARIABLES) ? MIN(SIDE_WIDTH, data.width / 2 + 1) : data.width;
        stack_panes(screen, cut_left(&data, width), panes, COUNT(panes), PANE_MEMORY);
    }
    if (is_open(screen, PANE_VARIABLES))
        screen->panes[PANE_VARIABLES].area = data;
}

/* Returns 0 if there is to be no side column. */
static int side_width(const Screen *screen) {
    if (screen->whole.width < SIDE_FROM_WIDTH || !has_data(screen))
        return 0;
    return screen->whole.width >= WIDE_SIDE_FROM_WIDTH ? WIDE_SIDE_WIDTH : SIDE_WIDTH;
}

static void lay_out_three_columns(Screen *screen, Rect area) {
    const int side = side_width(screen);
    if (has_listing(screen))
        lay_out_listing(screen, cut_left(&area, area.width - side - 1), side < WIDE_SIDE_WIDTH);
    const int variables = 1 + variable_rows(screen, area.width);
    const int spare = area.height - rows_for(screen, PANE_REGISTERS, REGISTER_ROWS) -
                      rows_for(screen, PANE_VARIABLES, variables);
    PaneHeight panes[] = {{PANE_REGISTERS, REGISTER_ROWS},
                          {PANE_VARIABLES, variables},
                          {PANE_MEMORY, memory_rows_in(screen, area, spare)},
                          {PANE_GHOSTS, ghost_rows_in(screen, area)}};
    stack_panes(screen, area, panes, COUNT(panes), PANE_VARIABLES);
}

/* The maze leaves room for the other columns and their borders. At a zoom that the user has chosen, it may
 * always take half the width. */
static int max_maze_width(const Screen *screen, int width) {
    const int side = side_width(screen);
    if (!has_listing(screen) && !has_data(screen))
        return width;
    int reserved = side ? side + 1 : 0;
    if (has_listing(screen) || !side)
        reserved += SOURCE_WIDTH + 1;
    return MAX(width - reserved, screen->zoom_is_chosen ? width / 2 : USUAL_MAZE_WIDTH);
}

/* Returns false if the answer is too long for the area, and so must go in the console. The other panes give
 * way to it, if there is no room for all. */
static bool lay_out_answer(Screen *screen, Rect *area) {
    const int rows = 1 + scrollback_rows(&screen->scrollback, screen->output_start, area->width);
    if (!screen->shows_output || !screen->is_answer || screen->paging || !is_open(screen, PANE_SOURCE) ||
        rows > area->height - MIN_SOURCE_ROWS)
        return false;
    screen->answer = cut_bottom(area, rows);
    return true;
}

static void lay_out_panes(Screen *screen, Rect area) {
    const int side = side_width(screen);
    const int min_listing_width = has_listing(screen) ? SIDE_WIDTH : 0;
    if (is_open(screen, PANE_MAZE))
        lay_out_maze(screen, &area, max_maze_width(screen, area.width));
    if (area.width <= 0)
        return;
    if (lay_out_answer(screen, &area) && area.height < 2 * SOURCE_ROWS)
        screen->panes[PANE_SOURCE].area = area;
    else if (side && area.width >= side + min_listing_width)
        lay_out_three_columns(screen, area);
    else
        lay_out_two_columns(screen, area);
}

static bool shows_only_a_title(const Screen *screen, int bottom) {
    for (PaneId id = 0; id < PANE_CONSOLE; id++)
        if (is_placed(screen, id) && screen->panes[id].area.y == bottom - 1)
            return true;
    return false;
}

/* The console grows upwards and covers the other panes, which keep their places. It covers a pane's title
 * too, rather than leave that alone. The source scrolls within what is left of it. */
static void grow_console(Screen *screen, int rows) {
    Rect *const console = &screen->panes[PANE_CONSOLE].area;
    Rect *const source = &screen->panes[PANE_SOURCE].area;
    int extra = MIN(rows - console->height, console->y - screen->title.height - screen->timeline.height);
    if (extra <= 0)
        return;
    while (shows_only_a_title(screen, screen->timeline.y - extra))
        extra++;
    console->y -= extra;
    console->height += extra;
    screen->timeline = (Rect){0, screen->timeline.y - extra, screen->whole.width, screen->timeline.height};
    if (source->y < screen->timeline.y)
        source->height = MIN(source->height, screen->timeline.y - source->y);
}

void screen_lay_out(Screen *screen) {
    const PaneId focus = screen->arrangement->focus;
    Rect area = screen->whole;
    const bool one_pane = screen->maximised || area.width < MIN_COLUMNS || area.height < MIN_ROWS;
    for (int id = 0; id < PANE_COUNT; id++)
        screen->panes[id].area = (Rect){0};
    screen->answer = (Rect){0};
    screen->arrangement->shows_one_pane = one_pane;
    screen->hint = cut_bottom(&area, area.height > 3 ? 1 : 0);
    const int console_rows =
        MIN(rows_for(screen, PANE_CONSOLE, 1 + screen->whole.height / 7), MAX(area.height - 6, 1));
    screen->panes[PANE_CONSOLE].area = cut_bottom(&area, screen->maximised ? 1 : console_rows);
    screen->title = cut_top(&area, 1);
    screen->timeline = cut_bottom(&area, 1);

    if (!one_pane)
        lay_out_panes(screen, area);
    else if (focus != PANE_CONSOLE)
        screen->panes[focus].area = area;
    if (one_pane && focus == PANE_MAZE)
        choose_zoom(screen, pane_body(screen, PANE_MAZE));

    bool only_console = true;
    for (PaneId id = 0; id < PANE_COUNT; id++) {
        screen->arrangement->rows[id] = screen->panes[id].area.height;
        only_console &= id == PANE_CONSOLE || !is_placed(screen, id);
    }
    if (!is_placed(screen, focus) && !screen->answer.height)
        screen->arrangement->focus = next_open_pane(screen->arrangement, 1);
    const bool scrolled_back = screen->panes[PANE_CONSOLE].y > 0;
    if (only_console || scrolled_back)
        grow_console(screen, screen->whole.height);
    else if (screen->shows_output && !screen->answer.height)
        grow_console(screen,
                     1 + scrollback_rows(&screen->scrollback, screen->output_start, screen->whole.width));
}

Rect pane_body(const Screen *screen, PaneId id) {
    Rect area = screen->panes[id].area;
    cut_top(&area, id == PANE_CONSOLE ? 0 : 1);
    return area;
}

int output_height(const Screen *screen) {
    const int bars = screen->title.height + screen->timeline.height + screen->hint.height;
    return MAX(screen->whole.height - bars - 1, 1);
}
