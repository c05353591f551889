/* Notices that the user has saved the ghosts' files since they were loaded. */
#pragma once

#include "debug/session.h"

typedef struct {
    const char *edited; /* the first file that no longer holds what was loaded, or null */
    bool are_new;       /* some file differs, or has ceased to, since the last look */
} Saves;

/* Whether any ghost came from a file that can be saved; bundled ones cannot. */
bool session_has_files(const Session *session);
/* Waits a moment for a file that is still being written. */
Saves session_find_saves(Session *session);
/* Does not wait, and gives notice of each new save. */
void session_check_files(Session *session);
/* What a loaded file held on disk at the last look. It is null if that was the same, or could not be read. */
const Source *session_saved_text(const Session *session, int program, int file);
