/* The screen's state, and the table of its panes. tui_run() owns the one Screen. */
#pragma once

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
    PANE_CONSOLE,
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
    int zoom;
    int cursor_line; /* in the source */

    Text search, message;  /* the message replaces the hints until the next key */
    uint64_t output_start; /* the first line that the latest command printed */
    bool shows_output;     /* the console has grown to show them all */
    bool paging;
    int cursor_x, cursor_y;
    int64_t next_frame; /* in milliseconds */
} Screen;

/* `body` leaves out the title row. `click` may be null. */
typedef struct {
    void (*title)(const Screen *screen, Text *out);
    void (*draw)(Screen *screen, Rect body);
    void (*scroll)(Screen *screen, PaneState *pane, int columns, int rows);
    void (*click)(Screen *screen, Rect body, int x, int y);
} Pane;

extern const Pane source_pane, maze_pane, ghosts_pane, registers_pane, variables_pane, memory_pane,
    console_pane;
extern const Pane *const panes[PANE_COUNT];

/* Brings the scene and the layout up to date. */
void screen_refresh(Screen *screen);
/* Makes every pane bring the present into view. */
void screen_follow(Screen *screen);
void screen_lay_out(Screen *screen);
Rect pane_body(const Screen *screen, PaneId id);
void screen_draw(Screen *screen);
/* Redraws only what can be shown in the middle of a motion. */
void screen_draw_progress(Screen *screen, int tick);
void draw_title_bar(const Screen *screen);
void draw_hints(Screen *screen);
void draw_timeline(const Screen *screen);
/* The tick that a column of the timeline stands for. */
int timeline_tick_at(const Screen *screen, int column);

void scroll_plainly(Screen *screen, PaneState *pane, int columns, int rows);
/* Keeps a scroll position within `count` rows, and if asked brings row `wanted` into view. */
int settle_scroll(int scroll, int height, int count, int wanted, bool follows);
Style ghost_style(Pose pose, int ghost);
const char *arrow(Pose pose);
/* The cell's value before the latest motion, or -1 if that was the same. */
int value_before(const Screen *screen, int cell);

/* Brackets a command, so that the console can make room for what it prints. */
void screen_begin_command(Screen *screen, const char *echoed);
void screen_end_command(Screen *screen, bool moved);
/* Hides the prompt, and starts the wait after which progress is shown. */
void screen_set_running(Screen *screen);
__attribute__((format(printf, 2, 3))) void screen_command(Screen *screen, const char *format, ...);

/* Goes to a tick, but no further than has been played. */
void screen_travel(Screen *screen, int tick);

void source_toggle_breakpoint(Screen *screen, int line);
void source_find(Screen *screen, int direction);
void maze_zoom(Screen *screen, int change);
/* Returns whether the key was the pager's. */
bool console_page(Screen *screen, int key);
/* Gives the console its usual size again. */
void console_settle(Screen *screen);

/* readline, drawn in the console pane. */
void prompt_open(Screen *screen);
void prompt_close(void);
void prompt_press(Screen *screen, int key);
/* Inserts text, whose lines then wait for Enter. */
void prompt_paste(const char *text);
void prompt_draw(Screen *screen, Rect row);
