/* The single keys. Their table also makes the `?` help. */
#pragma once

#include "tui/screen.h"

typedef struct {
    const char *name;
    int key;
    int argument;
    void (*act)(Screen *screen, int argument); /* or else: */
    const char *command;                       /* with neither, the key scrolls */
    const char *help;
} Key;

/* A null name ends it. */
extern const Key keys[];

/* Returns whether it was an arrow or a page key. */
bool scroll_focus(Screen *screen, int key);
void keys_press(Screen *screen, int key);
/* Types into the search that `/` began. */
void search_press(Screen *screen, int key);
