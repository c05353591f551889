/* Users' regular expressions: basic ones, as in gdb, which ignore case as the language does. */
#pragma once

#include <regex.h>

#include "base/text.h"

/* After a success, the caller calls regfree(). */
bool pattern_compile(regex_t *pattern, const char *text, Text *error);

static inline bool pattern_matches(const regex_t *pattern, const char *text) {
    return regexec(pattern, text, 0, NULL, 0) == 0;
}
