/* Expressions that the user wants to see after every motion. */
#pragma once

#include "debug/stops.h"
#include "debug/values.h"

enum { MAX_DISPLAYS = 100 };

typedef struct {
    int number;
    char format; /* as for `print`; only front ends use it */
    char *text;
} Display;

typedef struct {
    LIST(Display) list;
    int last_number;
} Displays;

typedef struct {
    bool known;        /* the selected ghost's program has all its names */
    const char *error; /* null if there is a value */
    ShownValue value;
    bool changed; /* by the latest motion's effect on cells */
    const Program *program;
} DisplayValue;

const Displays *session_displays(const Session *session);
DisplayValue session_display_value(const Session *session, const Display *display);
/* The expression with its local names spelt in full, so that it means the same in any frame. Any ghost's
 * program may supply its names. The caller frees the result, which is null on errors. */
char *session_lasting_text(const Session *session, const char *text, Text *error);
/* Returns null on errors. */
const Display *session_add_display(Session *session, const char *text, char format, Text *error);
/* Those with numbers from `first` to `last`. */
void session_remove_displays(Session *session, int first, int last);
