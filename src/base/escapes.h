/* C's backslash escapes, in the strings and texts of commands. */
#pragma once

#include "base/text.h"

/* Reads a string in double quotes, and moves the cursor past it. Returns null on errors. */
char *read_quoted(const char **cursor, Text *error);
/* Adds a string as read_quoted() reads it. */
void text_add_quoted(Text *out, const char *string);
/* Adds an unquoted text with its escapes decoded. An unknown escape, such as \q, only loses its backslash. */
void text_add_unescaped(Text *out, const char *text);
