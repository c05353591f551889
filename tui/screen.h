/* The screen's state. tui_run() owns the one Screen. */
#pragma once

#include "console/console.h"
#include "tui/scene.h"
#include "tui/scrollback.h"
#include "tui/terminal.h"

typedef enum {
    MODE_PROMPT,
    MODE_KEYS,
    MODE_SEARCH,
    MODE_RUNNING,
    MODE_ANIMATING,
    MODE_WAITING /* for steering */
} Mode;

typedef struct Pane Pane;

typedef struct {
    const Pane *type; /* see pane.h */
    Rect area;        /* with its title row; empty if it is hidden */
    int x, y;         /* how far it is scrolled */
    bool follows;     /* the next frame brings the present into view */
} PaneState;

typedef struct {
    Console *console;
    Scene scene;
    Scrollback scrollback;
    PaneState panes[PANE_COUNT];
    Rect whole, title, timeline, hint;
    Arrangement *arrangement; /* the console's */
    Mode mode;
    bool maximised, heat, heat_was_set;
    bool expands; /* the cursor's line has its instructions under it */
    int zoom;
    bool zoom_is_chosen; /* by the user; otherwise the layout finds one that fits */
    FileLine cursor;     /* in the source */

    Text search, message;  /* the message replaces the hints until the next key */
    uint64_t output_start; /* the first line that the latest command printed */
    bool shows_output;     /* the console has grown to show them all */
    bool paging;
    bool consumed_q; /* it closed the pager or left the single keys, but may have begun `quit` */
    int cursor_x, cursor_y;
    /* Times are in milliseconds. */
    int64_t next_frame;
    int64_t steering_ends; /* until then, an arrow was meant for Lambda-Man, and is dropped */
    Press unread;          /* the key that ended a wait for steering */
} Screen;

/* Whether the arrows and the page keys scroll a pane. */
static inline bool screen_has_focus_on(const Screen *screen, PaneId pane) {
    return screen->arrangement->focus == pane &&
           (screen->mode == MODE_KEYS ||
            (screen->mode == MODE_PROMPT && screen->arrangement->scrolls_at_prompt && pane != PANE_CONSOLE));
}

static inline bool screen_is_playing(const Screen *screen) {
    return screen->mode == MODE_ANIMATING || screen->mode == MODE_WAITING;
}

/* Brings the scene and the layout up to date. */
void screen_refresh(Screen *screen);
/* Makes every pane bring the present into view. */
void screen_follow(Screen *screen);
