#include "console/arrangement.h"

#include <string.h>

const char *const layout_names[LAYOUT_COUNT] = {"all", "src", "asm", "split", "regs", "maze", "why"};

#define PANE_NAMES(id, pane, name, other_name, layouts) [id] = {{name, other_name}, layouts},
static const struct { const char *names[2], *layouts; } pane_rows[PANE_COUNT] = {EACH_PANE(PANE_NAMES)};

const char *pane_name(PaneId pane, int spelling) {
    return pane_rows[pane].names[spelling];
}

void choose_layout(Arrangement *arrangement, int layout) {
    arrangement->layout = layout;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        arrangement->closed[pane] = !strstr(pane_rows[pane].layouts, layout_names[layout]);
        arrangement->is_asked_for[pane] = layout && !arrangement->closed[pane];
        arrangement->wanted_rows[pane] = arrangement->rows[pane] = 0;
    }
}

/* With one pane at a time, the focus is what brings a pane into view. */
PaneId next_open_pane(const Arrangement *arrangement, int step) {
    const bool is_laid_out = arrangement->rows[PANE_CONSOLE] && !arrangement->shows_one_pane;
    int pane = (int)arrangement->focus;
    do
        pane = (pane + step + PANE_COUNT) % PANE_COUNT;
    while (arrangement->closed[pane] || (is_laid_out && !arrangement->rows[pane]));
    return (PaneId)pane;
}
