/* What Tab offers, made from the tables. */
#pragma once

#include "console/console.h"

/* Adds each completion of `word`, which begins `start` bytes into the line. Returns false if a file's name
 * belongs there, which the caller must complete. */
bool console_complete(const Console *console, const char *line, size_t start, const char *word,
                      Lines *matches);
/* The characters that end a word of this line. As a rule that is any operator, but a file's name holds
 * slashes, and a command's name hyphens. */
const char *console_word_breaks(const Console *console, const char *line);
