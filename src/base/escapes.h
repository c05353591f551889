/* C's backslash escapes, in the strings and texts of commands. */
#pragma once

#include "base/text.h"

/* Reads a string in double quotes, and moves the cursor past it. Returns null on errors. */
char *read_quoted(const char **cursor, Text *error);
/* Adds a string as read_quoted() reads it. */
void text_add_quoted(Text *out, const char *string);
/* Adds a text that has no quotes round it. A backslash before any other character stands for that character.
 */
void text_add_unescaped(Text *out, const char *text);
