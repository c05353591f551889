/* RunScope another program for the user, and waits for it. */
#pragma once

#include "console/console.h"

typedef struct {
    char *const *arguments; /* the first is its path */
    FILE *input;            /* or null */
    bool is_interactive;    /* the terminal is its alone, so its output is never the console's */
} Child;

/* Leaves a status as waitpid() gives it. */
bool run_child(Console *console, Child child, int *status);
