/* A session and its files: opening another game, and following edits to the ghosts. */
#pragma once

#include "debug/session.h"

/* Opens another game at its origin, with no stops, displays or marks. Kept values stay. */
bool session_open(Session *session, const Recipe *recipe, Diagnostics *diagnostics);
/* Assembles the ghosts again, and leaves the session at the origin. Stops follow their labels and lines,
 * marks become ticks, and changes are dropped. The session must own its match. */
bool session_reload(Session *session, Diagnostics *diagnostics);
/* Tells, once for each change, of the ghosts' files that no longer hold what was loaded. */
void session_check_files(Session *session);
/* Makes a file of a program one that can be edited, and returns its path, or null on errors. A bundled one is
 * first copied to the current folder, under a name that is free. */
const char *session_editable_file(Session *session, int program, int file, Text *error);
