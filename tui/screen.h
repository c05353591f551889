/* The screen's state. tui_run() owns the one Screen. */
#pragma once

#include "console/console.h"
#include "debug/marks.h"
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

/* Where the user was before following a row; see links.h. */
typedef struct {
    bool has_travelled; /* or else only the source pane has moved */
    Destination destination;
    int ghost, frame_level;
    FileLine cursor;
} WayBack;

typedef struct {
    uint64_t marked_line; /* of the scrollback, or NO_LINE */
    int marked_row;       /* of the Why pane. 0 is its heading, which leads nowhere. */
    bool is_following;    /* the results of its commands are not printed, so that the answer stays */
    LIST(WayBack) returns;
    uint64_t loads; /* of the Revision that those are from */
} Links;

typedef struct {
    Console *console;
    Scene scene;
    Scrollback scrollback;
    PaneState panes[PANE_COUNT];
    Rect whole, title, timeline, hint;
    Rect answer; /* see answer.h; empty unless it is shown */
    Links links;
    Set opened_arrays;        /* their first cells */
    Arrangement *arrangement; /* the console's */
    Mode mode;
    bool maximised;    /* the focused pane has the whole screen */
    bool heat;         /* the gutter shows the profile's counts */
    bool heat_was_set; /* by the user or by the first profile, so a later profile leaves `heat` alone */
    bool expands;      /* the cursor's line has its instructions under it */
    int zoom;
    bool zoom_is_chosen; /* by the user; otherwise the layout finds one that fits */
    FileLine cursor;     /* in the source */

    Text search, message;     /* the message replaces the hints until the next key */
    uint64_t output_start;    /* the first line of the scrollback that the latest command printed */
    bool shows_output;        /* the console has grown to show the lines from output_start on */
    bool output_is_of_motion; /* those lines are from a command that moved or selected */
    bool is_answer;           /* those lines are from `why` */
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

/* By default the Why pane is there only in a terminal with room for it. */
static inline bool screen_wants_why(const Screen *screen) {
    enum { LEAST_HEIGHT = 32 };
    const Arrangement *const arrangement = screen->arrangement;
    return !arrangement->closed[PANE_WHY] &&
           (screen->whole.height >= LEAST_HEIGHT || arrangement->is_asked_for[PANE_WHY] ||
            (arrangement->focus == PANE_WHY && arrangement->shows_one_pane));
}

static inline bool screen_is_playing(const Screen *screen) {
    return screen->mode == MODE_ANIMATING || screen->mode == MODE_WAITING;
}

/* Brings the scene and the layout up to date. */
void screen_refresh(Screen *screen);
/* Sets `follows` in every pane but the console. */
void screen_follow(Screen *screen);
/* The same, and puts the cursor on the selected frame's line. */
void screen_follow_frame(Screen *screen);
