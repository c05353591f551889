/* Maps squares of the maze to places on the screen. The unit of drawing is a tile. At zoom 0 a tile is one
 * square and two columns wide, and at zoom 1 it is one column wide. From zoom 2 on, a tile is one character
 * that covers 1x2 squares, then 2x4, and so on. A character is twice as tall as it is wide, so the maze keeps
 * its shape. */
#pragma once

#include "game/maze.h"
#include "tui/canvas.h"

enum { ZOOM_WIDE, ZOOM_NARROW, ZOOM_HALVES, MAX_ZOOM = 8 };

typedef struct {
    int across, down; /* squares in a tile */
    int columns;      /* in a tile */
    Rect body;
    int left, top; /* the first tile shown */
} Projection;

static inline Projection projection_at(int zoom) {
    if (zoom < ZOOM_HALVES)
        return (Projection){.across = 1, .down = 1, .columns = zoom == ZOOM_WIDE ? 2 : 1};
    const int across = 1 << (zoom - ZOOM_HALVES);
    return (Projection){.across = across, .down = 2 * across, .columns = 1};
}

/* The columns and rows that the whole maze takes. */
static inline Rect maze_extent(const Maze *maze, int zoom) {
    const Projection projection = projection_at(zoom);
    return (Rect){.width = (maze->width + projection.across - 1) / projection.across * projection.columns,
                  .height = (maze->height + projection.down - 1) / projection.down};
}

static inline bool maze_fits(const Maze *maze, int zoom, Rect body) {
    return maze_extent(maze, zoom).width <= body.width && maze_extent(maze, zoom).height <= body.height;
}

/* A pen at the tile that holds square x, y. */
static inline Pen pen_on(const Projection *projection, int x, int y) {
    return pen_at(projection->body, (x / projection->across - projection->left) * projection->columns,
                  y / projection->down - projection->top);
}
