/* How squares of the maze become characters. At zoom 0 a square is two columns, and at zoom 1 it is one. From
 * zoom 2 on, a character covers twice as many squares down as across, so squares stay square. All is plain
 * data. */
#pragma once

#include "game/maze.h"
#include "tui/canvas.h"

enum { ZOOM_WIDE, ZOOM_NARROW, ZOOM_HALVES, MAX_ZOOM = 8 };

typedef struct {
    int across, down; /* squares in a cell */
    int columns;      /* in a cell */
    Rect body;
    int left, top; /* the first cell shown */
} Projection;

static inline Projection projection_at(int zoom) {
    const int across = zoom < ZOOM_HALVES ? 1 : 1 << (zoom - ZOOM_HALVES);
    return (Projection){across, zoom < ZOOM_HALVES ? 1 : 2 * across, zoom == ZOOM_WIDE ? 2 : 1};
}

/* The columns and rows that the whole maze takes. */
static inline Rect maze_extent(const Maze *maze, int zoom) {
    const Projection projection = projection_at(zoom);
    return (Rect){0, 0, (maze->width + projection.across - 1) / projection.across * projection.columns,
                  (maze->height + projection.down - 1) / projection.down};
}

static inline bool maze_fits(const Maze *maze, int zoom, Rect body) {
    return maze_extent(maze, zoom).width <= body.width && maze_extent(maze, zoom).height <= body.height;
}

static inline Pen pen_on(const Projection *projection, int x, int y) {
    return pen_at(projection->body, (x / projection->across - projection->left) * projection->columns,
                  y / projection->down - projection->top);
}
