/* Notices that the user has saved the ghosts' files since they were loaded. */
#pragma once

#include "asm/versions.h"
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
/* These translate between the lines of a loaded file, and those that it had on disk at the last look. */
int session_saved_line(const Session *session, int program, FileLine loaded);
FollowedLine session_loaded_line(const Session *session, int program, FileLine saved);
