/* Runs another program for the user, and waits for it. */
#pragma once

#include "console/console.h"

typedef struct {
    char *const *arguments; /* the first is its path */
    FILE *input;            /* or null */
    bool is_interactive;    /* it takes over the terminal, so its output does not pass through the console */
} Child;

/* Sets `*status` as waitpid() gives it. */
bool run_child(Console *console, Child child, int *status);
