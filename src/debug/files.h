/* A session and its files: opening another game, and making a file editable. */
#pragma once

#include "debug/session.h"

/* Opens another game at its start, with no stops, displays or marks. Kept values stay. */
bool session_open(Session *session, const MatchOptions *options, Diagnostics *diagnostics);
/* Whether the game has a file of that name, which was loaded with another hash. */
bool session_file_differs(const Session *session, const char *name, uint64_t hash);
/* Makes a file of a program one that can be edited, and returns its path, or null on errors. A bundled one is
 * first copied to the current folder, under a name that is free. */
const char *session_editable_file(Session *session, int program, int file, Text *error);
