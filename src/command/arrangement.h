/* How the user has asked for the screen to be arranged. Commands change it, and the screen follows. It is
 * plain data, and outlasts `tui disable`. */
#pragma once

#include <stdbool.h>

typedef enum {
    PANE_SOURCE,
    PANE_CODE,
    PANE_MAZE,
    PANE_GHOSTS,
    PANE_REGISTERS,
    PANE_VARIABLES,
    PANE_MEMORY,
    PANE_CONSOLE, /* last, because it is drawn over the others and has no title */
    PANE_COUNT
} PaneId;

typedef struct {
    bool can_have_screen, wants_screen;
    int layout; /* the latest that was chosen */
    bool closed[PANE_COUNT];
    int wanted_rows[PANE_COUNT]; /* with the title; 0 leaves it to the screen */
    int rows[PANE_COUNT];        /* as the screen last laid them out */
    PaneId focus;
    bool scrolls_at_prompt; /* `focus` has given the arrows and the page keys to that pane */
    bool whatif;
} Arrangement;

#define USUAL_ARRANGEMENT ((Arrangement){.closed = {[PANE_CODE] = true}})
