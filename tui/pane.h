/* What a pane is, and what several of them share. To add one, write tui/pane_NAME.c, list it in Makefile.am,
 * and give it a row in console/arrangement.h. pane_registers.c is a small example. */
#pragma once

#include "tui/screen.h"

/* `body` is the pane without its title row. */
struct Pane {
    void (*title)(const Screen *screen, Text *out);
    void (*draw)(Screen *screen, Rect body);
    void (*scroll)(Screen *screen, PaneState *pane, int columns, int rows);
    void (*click)(Screen *screen, Rect body, int x, int y); /* may be null */
    /* The rows that its body would like at that width. A pane that has this goes under the source; layout.c
     * has a place of its own for each of the others. */
    int (*rows)(const Screen *screen, int width);
};

#define PANE_DECLARATION(id, pane, name, other_name, layouts) extern const Pane pane;
EACH_PANE(PANE_DECLARATION)

void scroll_by_offset(Screen *screen, PaneState *pane, int columns, int rows);
/* Keeps a scroll position within `count` rows, and if asked brings row `wanted` into view. */
int adjust_scroll(int scroll, int height, int count, int wanted, bool follows);
Style ghost_style(Pose pose, int ghost);
Style ghost_text_style(int ghost);
const char *arrow(Pose pose);
Style whatif_style(int request);
const char *whatif_glyph(int request);
/* Whether the latest motion changed one of the selected ghost's cells. */
bool cell_has_changed(const Screen *screen, int cell);
