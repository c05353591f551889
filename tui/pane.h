/* A pane's operations, and helpers that several panes share. To add a pane, write tui/pane_NAME.c, list it in
 * Makefile.am, and give it a row in console/arrangement.h. It needs a `rows` function, or it will get no
 * room. */
#pragma once

#include "tui/screen.h"

/* `body` is the pane without its title row. */
struct Pane {
    void (*title)(const Screen *screen, Text *out);
    void (*draw)(Screen *screen, Rect body);
    void (*scroll)(Screen *screen, PaneState *pane, int columns, int rows);
    void (*click)(Screen *screen, Rect body, int x, int y); /* may be null */
    /* The rows that the body needs at that width, or 0 to stay hidden. A pane that has this function goes
     * under the source. layout.c has a fixed place for each of the others. */
    int (*rows)(const Screen *screen, int width);
};

#define PANE_DECLARATION(id, pane, name, other_name, layouts) extern const Pane pane;
EACH_PANE(PANE_DECLARATION)

/* The usual `scroll`. It sets no limits, so `draw` must call adjust_scroll(). */
void scroll_by_offset(Screen *screen, PaneState *pane, int columns, int rows);
/* Returns `scroll`, limited to a list of `count` rows of which `height` are visible. If `follows`, it first
 * moves so that row `wanted` is visible, and away from the edges. */
int adjust_scroll(int scroll, int height, int count, int wanted, bool follows);
Style ghost_style(Pose pose, int ghost);
/* A ghost's colour as the foreground, where ghost_style() has it as the background. */
Style ghost_text_style(int ghost);
const char *arrow(Pose pose);
Style whatif_style(int request);
const char *whatif_glyph(int request);
/* Whether the latest motion changed one of the selected ghost's cells. */
bool cell_has_changed(const Screen *screen, int cell);
