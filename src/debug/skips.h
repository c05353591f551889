/* Subroutines, macros and files that `step` passes over, as `next` would. */
#pragma once

#include "debug/session.h"

enum { MAX_SKIPS = 1000 };

typedef struct {
    int number;
    bool enabled, is_file;
    char *name; /* a label, a macro, *ADDRESS, or a file with or without its folders */
} Skip;

typedef struct {
    LIST(Skip) list;
    int last_number;
} Skips;

const Skips *session_skips(const Session *session);
/* Returns null on errors. With `must_exist`, some ghost's program must have the name. */
const Skip *session_add_skip(Session *session, const char *name, bool is_file, bool must_exist, Text *error);
/* These act on the numbers from `first` to `last`. */
void session_enable_skips(Session *session, int first, int last, bool enabled);
void session_delete_skips(Session *session, int first, int last);
/* Whether the selected ghost's next step, or its step back, would enter something that is skipped. */
bool session_would_enter_skipped(Session *session, bool backward);
