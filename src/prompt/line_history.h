/* Keeps the lines that the user has entered, in readline's history and in a file. readline has one history,
 * so the state is static. */
#pragma once

/* Takes ownership of `path`, which is null if there is to be no file. Does nothing if already open. */
void line_history_open(char *path);
void line_history_close(void);
/* Leaves out blank lines and repeats. */
void line_history_add(const char *line);
/* Undoes any edits to recalled lines. Call it whenever a line is accepted or abandoned, after that line's
 * undo list has been freed. */
void line_history_revert(void);
