#include "console/arrangement.h"

#include <string.h>

const char *const layout_names[LAYOUT_COUNT] = {"all", "src", "asm", "split", "regs", "maze"};

#define PANE_NAMES(id, pane, name, other_name, layouts) [id] = {{name, other_name}, layouts},
static const struct { const char *names[2], *layouts; } pane_rows[PANE_COUNT] = {EACH_PANE(PANE_NAMES)};

const char *pane_name(PaneId pane, int spelling) {
    return pane_rows[pane].names[spelling];
}

void choose_layout(Arrangement *arrangement, int layout) {
    arrangement->layout = layout;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        arrangement->closed[pane] = !strstr(pane_rows[pane].layouts, layout_names[layout]);
        arrangement->wanted_rows[pane] = 0;
    }
}

PaneId next_open_pane(const Arrangement *arrangement, int step) {
    int pane = (int)arrangement->focus;
    do
        pane = (pane + step + PANE_COUNT) % PANE_COUNT;
    while (arrangement->closed[pane]);
    return (PaneId)pane;
}
