/* The single keys. Their table also makes the `?` help. */
#pragma once

#include "tui/screen.h"

typedef struct {
    const char *name;
    int key;
    int argument; /* for `act` */
    /* A key has a function or a command. A row with neither is a scroll key, listed only for the help. */
    void (*act)(Screen *screen, int argument);
    const char *command;
    const char *help;
} Key;

/* The last row has a null name. */
extern const Key keys[];

/* Scrolls the focused pane. The key must pass is_scroll_key(). */
void scroll_focus(Screen *screen, int key);
void keys_press(Screen *screen, int key);
/* Types into the search that `/` began. */
void search_press(Screen *screen, int key);
