/* Finds the ends of blocks, and puts the arguments of a user-defined command into its lines. */
#pragma once

#include "console/command.h"

/* Updates the nesting for one more line, which may open or end a block. */
void nest_line(Nesting *nesting, const Command *table, const char *line);
/* The index of the first line from `start` on that is `word` or `end`, and belongs to no inner block; or the
 * count, if there is none. An empty word means that the lines are plain text, in which no block opens. */
size_t block_find(const Block *block, const Command *table, size_t start, const char *word);
Block block_part(const Block *block, size_t start, size_t end);
/* Rejects a length that is past the limit. */
bool fits_command(Console *console, size_t length);
/* Replaces $argc and each $argN, if a user-defined command is running. The caller frees the result, which is
 * null on errors. */
char *substitute_arguments(Console *console, const char *line);
/* Adds a command as one line of a script. One that came through -ex may hold newlines, which mean spaces
 * except in a string. */
void add_script_line(Text *out, const char *text);
