/* The screen's state. tui_run() owns the one Screen. */
#pragma once

#include "console/console.h"
#include "tui/scene.h"
#include "tui/scrollback.h"
#include "tui/terminal.h"

typedef enum {
    MODE_PROMPT,    /* keys edit the command line */
    MODE_KEYS,      /* each key is a command; see keys.c */
    MODE_SEARCH,    /* keys edit the text after `/` */
    MODE_RUNNING,   /* a command is running */
    MODE_ANIMATING, /* `animate` is playing */
    MODE_WAITING,   /* `animate` is paused until the user steers Lambda-Man */
} Mode;

typedef struct Pane Pane;

typedef struct {
    const Pane *type; /* see pane.h */
    Rect area;        /* with its title row; empty if it is hidden */
    int x, y;         /* how far it is scrolled */
    bool follows;     /* the next redraw scrolls to the current line, ghost or cell */
} PaneState;

typedef struct {
    Console *console;
    Scene scene;
    Scrollback scrollback;
    PaneState panes[PANE_COUNT];
    Rect whole, title, timeline, hint;
    Arrangement *arrangement; /* the console's */
    Mode mode;
    bool maximised;    /* the focused pane has the whole screen */
    bool heat;         /* the gutter shows the profile's counts */
    bool heat_was_set; /* by the user or by the first profile, so a later profile leaves `heat` alone */
    bool expands;      /* the cursor's line has its instructions under it */
    int zoom;
    bool zoom_is_chosen; /* by the user; otherwise the layout finds one that fits */
    FileLine cursor;     /* in the source */

    Text search, message;  /* the message replaces the hints until the next key */
    uint64_t output_start; /* the first line of the scrollback that the latest command printed */
    bool shows_output;     /* the console has grown to show the lines from output_start on */
    bool paging;
    bool consumed_q; /* a `q` closed the pager or left the single keys, but may be the start of `quit` */
    int cursor_x, cursor_y; /* the terminal's cursor; a negative x hides it */
    /* Times are in milliseconds. */
    int64_t next_frame;
    int64_t steering_ends; /* an arrow before this time is dropped; see animation.c */
    Press unread;          /* the key that ended MODE_WAITING, for the event loop to handle */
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
/* Sets `follows` in every pane but the console. */
void screen_follow(Screen *screen);
