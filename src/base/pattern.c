#include "base/pattern.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_PATTERN = 200, MOST_REPEATS = 8 };

/* Refuses counts, back-references and many repeats. The C library can take exponential time or space over
 * them, and Ctrl-C cannot stop it. */
static bool is_cheap_to_match(const char *text) {
    int repeats = 0;
    for (const char *cursor = text; *cursor; cursor++) {
        const bool escaped = *cursor == '\\' && cursor[1];
        cursor += escaped;
        repeats += escaped ? *cursor == '+' || *cursor == '?' : *cursor == '*';
        if (escaped && (*cursor == '{' || isdigit((unsigned char)*cursor)))
            return false;
    }
    return repeats <= MOST_REPEATS && strlen(text) <= LONGEST_PATTERN;
}

bool pattern_compile(regex_t *pattern, const char *text, Text *error) {
    if (!is_cheap_to_match(text))
        return fail_with(error,
                         "A pattern may have %d bytes and %d repeats, and no counts or back-references.",
                         LONGEST_PATTERN, MOST_REPEATS);
    const int failure = regcomp(pattern, text, REG_ICASE | REG_NOSUB);
    char reason[100];
    if (failure) {
        regerror(failure, pattern, reason, sizeof reason);
        text_set(error, "That is no regular expression: %s.", reason);
    }
    return !failure;
}
