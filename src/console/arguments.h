/* Reads the arguments that commands have in common. Each take_ function moves the cursor past what it has
 * read, and past the spaces after that. On errors these fail, and set the console's error. */
#pragma once

#include "console/console.h"
#include "debug/stops.h"

/* Moves the cursor past a whole word, if it is there. */
bool take_word(const char **cursor, const char *word);
/* These read an expression. `what` names it in errors, as in "The count". */
bool take_value(Console *console, const char **cursor, int64_t *value);
bool take_number(Console *console, const char **cursor, const char *what, int64_t lowest, int64_t highest,
                 int *number);
/* The same, for a number that must be all the rest of the line. */
bool read_number(Console *console, const char *text, const char *what, int64_t lowest, int64_t highest,
                 int *number);
bool take_ghost(Console *console, const char **cursor, int *ghost);
bool take_direction(Console *console, const char **cursor, uint8_t *direction);
#define FORMAT_LETTERS "duxzotciD"
/* Reads a format such as /x. With none, it gives 'd'. */
bool take_format(Console *console, const char **cursor, char *format);
bool reject_format(Console *console, char letter);
/* Reads the number of a stop. Returns null on errors. */
const Stop *take_stop(Console *console, const char **cursor);
/* Reads N, N-M or $name. */
bool take_range(Console *console, const char **cursor, int *first, int *last);
/* Fails if any text is left. */
bool at_end(Console *console, const char *cursor);
/* A file's name: all the rest of the line, or a quoted string. The caller frees it; it is null on errors. */
char *read_path(Console *console, const char *arguments);
