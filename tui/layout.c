#include "tui/layout.h"

enum {
    LEAST_COLUMNS = 60,
    LEAST_ROWS = 18, /* below these, one pane shows at a time */
    THREE_COLUMNS = 110,
    WIDE_COLUMNS = 160,
    SIDE_WIDTH = 27,
    MEMORY_WIDTH = 52,
    REGISTER_ROWS = 5,
    FULL_MEMORY_ROWS = 17,
};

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

static void lay_out_maze(Screen *screen, Rect column) {
    const Maze *const maze = screen->scene.game->setup.maze;
    const int spare = column.height - 1 - maze->height;
    screen->panes[PANE_GHOSTS].frame =
        cut_bottom(&column, MAX(spare, 1 + MIN(maze->ghost_count, column.height / 4)));
    screen->panes[PANE_MAZE].frame = column;
}

static void lay_out_two_columns(Screen *screen, Rect area) {
    lay_out_maze(screen, cut_left(&area, area.width / 3 & ~1));
    Rect lower = cut_bottom(&area, MAX(REGISTER_ROWS + 2, (area.height - 1) / 2));
    Rect machine = cut_left(&lower, MIN(SIDE_WIDTH, lower.width / 2 + 1));
    screen->panes[PANE_SOURCE].frame = area;
    screen->panes[PANE_REGISTERS].frame = cut_top(&machine, REGISTER_ROWS);
    screen->panes[PANE_MEMORY].frame = machine;
    screen->panes[PANE_VARIABLES].frame = lower;
}

static void lay_out_three_columns(Screen *screen, Rect area) {
    const bool wide = area.width >= WIDE_COLUMNS && area.height >= 2 * FULL_MEMORY_ROWS - 2;
    const int side = wide ? MEMORY_WIDTH : SIDE_WIDTH;
    const int maze = MAX(SIDE_WIDTH - 1, MIN(2 * screen->scene.game->setup.maze->width,
                                             MIN(area.width / 3, area.width - side - MEMORY_WIDTH - 2))) &
                     ~1;
    lay_out_maze(screen, cut_left(&area, maze));
    Rect middle = cut_left(&area, area.width - side - 1);
    screen->panes[PANE_REGISTERS].frame = cut_top(&area, REGISTER_ROWS);
    screen->panes[PANE_MEMORY].frame =
        wide ? cut_bottom(&area, FULL_MEMORY_ROWS)
             : cut_bottom(&middle, middle.height >= 2 * FULL_MEMORY_ROWS ? FULL_MEMORY_ROWS
                                                                         : MAX(3, middle.height / 5));
    screen->panes[PANE_SOURCE].frame = middle;
    screen->panes[PANE_VARIABLES].frame = area;
}

/* The console grows over the other panes, which keep their places. */
static void grow_console(Screen *screen, int rows) {
    Rect *const console = &screen->panes[PANE_CONSOLE].frame;
    const int extra =
        MIN(rows - console->height, console->y - screen->title.height - screen->timeline.height);
    if (extra <= 0)
        return;
    console->y -= extra;
    console->height += extra;
    screen->timeline.y -= extra;
}

void screen_lay_out(Screen *screen) {
    Rect area = screen->whole;
    const bool small = area.width < LEAST_COLUMNS || area.height < LEAST_ROWS;
    for (int id = 0; id < PANE_COUNT; id++)
        screen->panes[id].frame = (Rect){0};
    screen->hint = cut_bottom(&area, area.height > 3);
    screen->panes[PANE_CONSOLE].frame =
        cut_bottom(&area, screen->maximised ? 1 : 1 + screen->whole.height / 7);
    screen->title = cut_top(&area, 1);
    screen->timeline = cut_bottom(&area, 1);
    if (!small && !screen->maximised) {
        if (area.width >= THREE_COLUMNS)
            lay_out_three_columns(screen, area);
        else
            lay_out_two_columns(screen, area);
    } else if (screen->focus == PANE_CONSOLE) {
        grow_console(screen, screen->whole.height);
    } else {
        screen->panes[screen->focus].frame = area;
    }
    if (screen->panes[PANE_CONSOLE].y > 0)
        grow_console(screen, screen->whole.height);
    else if (screen->shows_output)
        grow_console(screen, 1 + scrollback_rows(&screen->scrollback, screen->output_start, area.width));
}

Rect pane_body(const Screen *screen, PaneId id) {
    Rect frame = screen->panes[id].frame;
    cut_top(&frame, id != PANE_CONSOLE);
    return frame;
}

int output_height(const Screen *screen) {
    return MAX(
        screen->whole.height - screen->title.height - screen->timeline.height - screen->hint.height - 1, 1);
}
