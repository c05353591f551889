/* The terminal's modes, signals and keys. Only this module and canvas.c use ncurses. There is one terminal,
 * so the state is static. */
#pragma once

#include <stdbool.h>

/* A key is a byte, or one of these. */
enum {
    PRESS_ESCAPE = 256, /* a lone Esc; the byte 27 begins an Alt key */
    PRESS_UP,
    PRESS_RIGHT,
    PRESS_DOWN,
    PRESS_LEFT, /* the four arrows are in the order of Direction */
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_WORD_LEFT,
    PRESS_WORD_RIGHT,
    PRESS_CLICK,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_PASTE, /* its text waits for terminal_take_paste() */
    PRESS_RESIZE,
    PRESS_INTERRUPT,
    PRESS_HANGUP,
    PRESS_NOTHING,
};

typedef struct {
    int key;
    int x, y; /* of the mouse */
} Press;

static inline bool is_arrow(int key) {
    return key == PRESS_UP || key == PRESS_RIGHT || key == PRESS_DOWN || key == PRESS_LEFT;
}

static inline bool is_scroll_key(int key) {
    return is_arrow(key) || key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN;
}

static inline bool is_mouse(int key) {
    return key == PRESS_CLICK || key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN;
}

bool terminal_can_address_cursor(void);
bool terminal_open(void);
void terminal_close(void);
/* Hands the terminal to another program, or takes it back. */
void terminal_lend(bool lent);
/* Waits for at most `milliseconds`, or for ever if that is negative. */
Press terminal_read(int milliseconds);
bool terminal_has_input(void);
/* All that was pasted since the last call, or null. The caller frees it. */
char *terminal_take_paste(void);
/* Makes the next redraw repaint everything, in case another program has written to the terminal. */
void terminal_force_repaint(void);
