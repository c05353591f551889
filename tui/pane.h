/* What a pane is, and what several of them share. */
#pragma once

#include "tui/screen.h"

/* `body` leaves out the title row. `click` may be null. */
typedef struct {
    void (*title)(const Screen *screen, Text *out);
    void (*draw)(Screen *screen, Rect body);
    void (*scroll)(Screen *screen, PaneState *pane, int columns, int rows);
    void (*click)(Screen *screen, Rect body, int x, int y);
} Pane;

extern const Pane source_pane, code_pane, maze_pane, ghosts_pane, registers_pane, variables_pane, memory_pane,
    console_pane;

void scroll_plainly(Screen *screen, PaneState *pane, int columns, int rows);
/* Keeps a scroll position within `count` rows, and if asked brings row `wanted` into view. */
int settle_scroll(int scroll, int height, int count, int wanted, bool follows);
Style ghost_style(Pose pose, int ghost);
Style ghost_ink(int ghost);
const char *arrow(Pose pose);
Style whatif_style(int request);
const char *whatif_glyph(int request);
/* Whether the latest motion changed one of the selected ghost's cells. */
bool has_changed(const Screen *screen, int cell);
