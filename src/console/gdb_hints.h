/* The commands of gdb that have no meaning here, and what to use instead. */
#pragma once

typedef struct {
    const char *parent; /* such as `info`, or null */
    const char *names;  /* separated by spaces */
    const char *advice;
} GdbHint;

/* The word may be the start of a name, from three letters on. Null if there is none. */
const GdbHint *find_gdb_hint(const char *parent, const char *word);
