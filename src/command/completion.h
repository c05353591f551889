/* What Tab offers, made from the tables. */
#pragma once

#include "command/console.h"

/* What can follow `line`'s first `start` bytes and begins with `word`. Returns false if that is a file. */
bool console_complete(const Console *console, const char *line, size_t start, const char *word,
                      Lines *matches);
/* Whether only spaces part the words of this line. Elsewhere a word ends at any operator, but a file's name
 * holds slashes, and a command's name hyphens. */
bool console_has_plain_words(const Console *console, const char *line);
