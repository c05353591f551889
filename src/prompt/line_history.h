/* The lines that the user has entered: in readline's history, and in a file that outlives the session.
 * readline has one history, so the state is this module's own. */
#pragma once

/* Takes over `path`, which may be null if there is to be no file. Once it is open, this changes nothing. */
void line_history_open(char *path);
void line_history_close(void);
/* Leaves out blank lines and repeats. */
void line_history_add(const char *line);
/* Forgets what was edited in recalled lines. It must be called whenever a line is accepted or abandoned, once
 * that line's undo list is freed. */
void line_history_revert(void);
