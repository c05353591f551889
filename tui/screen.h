/* The screen's state. tui_run() owns the one Screen. */
#pragma once

#include "command/console.h"
#include "tui/scene.h"
#include "tui/scrollback.h"
#include "tui/terminal.h"

typedef enum {
    PANE_SOURCE,
    PANE_MAZE,
    PANE_GHOSTS,
    PANE_REGISTERS,
    PANE_VARIABLES,
    PANE_MEMORY,
    PANE_CONSOLE, /* last, because it is drawn over the others and has no title */
    PANE_COUNT
} PaneId;
typedef enum { MODE_PROMPT, MODE_KEYS, MODE_SEARCH, MODE_RUNNING, MODE_ANIMATING } Mode;

typedef struct {
    Rect frame;   /* with its title row; empty if it is hidden */
    int x, y;     /* how far it is scrolled */
    bool follows; /* the next frame brings the present into view */
} PaneState;

typedef struct {
    Console *console;
    Scene scene;
    Scrollback scrollback;
    PaneState panes[PANE_COUNT];
    Rect whole, title, timeline, hint;
    PaneId focus;
    Mode mode;
    bool maximised, heat, offered_heat;
    bool expands; /* the cursor's line has its instructions under it */
    int zoom;
    FileLine cursor; /* in the source */

    Text search, message;  /* the message replaces the hints until the next key */
    uint64_t output_start; /* the first line that the latest command printed */
    bool shows_output;     /* the console has grown to show them all */
    bool paging;
    int cursor_x, cursor_y;
    int64_t next_frame; /* in milliseconds */
} Screen;

/* Brings the scene and the layout up to date. */
void screen_refresh(Screen *screen);
/* Makes every pane bring the present into view. */
void screen_follow(Screen *screen);
