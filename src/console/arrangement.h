/* How the user has asked for the screen to be arranged. Commands change it, and the screen follows. It is
 * plain data, and outlasts `tui disable`. */
#pragma once

#include <stdbool.h>

/* The table of panes. A row has the pane's id; its Pane, which tui/pane_NAME.c defines (see tui/pane.h); the
 * two names that commands know it by; and the layouts that show it. The order is that in which the focus goes
 * round. The console is last, because it is drawn over the others and has no title. */
// clang-format off
#define EACH_PANE(ROW) \
    ROW(PANE_SOURCE,    source_pane,    "src",    "source",    "all src split regs maze why") \
    ROW(PANE_CODE,      code_pane,      "asm",    "code",      "asm split") \
    ROW(PANE_WHY,       why_pane,       "why",    "why",       "all why") \
    ROW(PANE_MAZE,      maze_pane,      "maze",   "map",       "all maze why") \
    ROW(PANE_GHOSTS,    ghosts_pane,    "ghosts", "threads",   "all maze") \
    ROW(PANE_REGISTERS, registers_pane, "regs",   "registers", "all regs") \
    ROW(PANE_VARIABLES, variables_pane, "vars",   "variables", "all regs") \
    ROW(PANE_MEMORY,    memory_pane,    "memory", "mem",       "all") \
    ROW(PANE_CONSOLE,   console_pane,   "cmd",    "console",   "all src asm split regs maze why")
// clang-format on

#define PANE_ID(id, pane, name, other_name, layouts) id,
typedef enum { EACH_PANE(PANE_ID) PANE_COUNT } PaneId;

/* One string of every pane's first name, each after a space. */
#define PANE_WORD(id, pane, name, other_name, layouts) " " name
#define PANE_WORDS EACH_PANE(PANE_WORD)

typedef struct {
    bool can_have_screen, wants_screen;
    int layout; /* the latest that was chosen */
    bool closed[PANE_COUNT];
    int wanted_rows[PANE_COUNT];   /* with the title; 0 leaves it to the screen */
    int rows[PANE_COUNT];          /* as the screen last laid them out */
    bool is_asked_for[PANE_COUNT]; /* by name, so it is shown even where room is short */
    bool shows_one_pane;           /* the screen is small, or the focused pane is maximised */
    PaneId focus;
    bool scrolls_at_prompt; /* the `focus` command has given the arrows and the page keys to that pane */
    bool whatif;            /* the maze pane draws the arrows of `whatif` */
} Arrangement;

enum { LAYOUT_COUNT = 7 };

/* The first is the default. */
extern const char *const layout_names[LAYOUT_COUNT];

/* `spelling` is 0 for its first name, and 1 for the other. */
const char *pane_name(PaneId pane, int spelling);
/* Opens just the panes of that layout, at the heights that the screen chooses. */
void choose_layout(Arrangement *arrangement, int layout);
/* The next pane in view after the one with the focus, in a direction, 1 or -1. */
PaneId next_open_pane(const Arrangement *arrangement, int step);
