/* A growing string, and the ways in which users' text is read and quoted.
 * All zeros is an empty Text. Its owner calls text_free() or text_take(). */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/alloc.h"

typedef struct {
    char *bytes;
    size_t length, capacity;
} Text;

typedef LIST(char *) Lines;

/* Frees each line, and leaves the list empty. */
void lines_clear(Lines *lines);

void text_append(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
__attribute__((format(printf, 2, 3))) void text_printf(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vprintf(Text *text, const char *format, va_list arguments);
const char *text_string(const Text *text);
/* Adds the words, and begins a new line with that indent wherever the next would pass the width. A newline in
 * them is kept, and indented too. */
void text_add_wrapped(Text *text, const char *words, int indent, int width);
void text_clear(Text *text);
void text_free(Text *text);
/* Hands the string to the caller and leaves the text empty. */
char *text_take(Text *text);

/* Replaces the text. */
__attribute__((format(printf, 2, 3))) void text_set(Text *text, const char *format, ...);
/* Sets an error message and is false, for `return fail_with(error, ...)`. */
#define fail_with(error, ...) (text_set((error), __VA_ARGS__), false)

/* Adds a string that is safe for a terminal: bytes that are not UTF-8, and control characters other than
 * tab and newline, become \xNN. */
void text_add_visible(Text *text, const char *string);
/* Adds one word, quoted where a POSIX shell needs it. */
void text_add_shell_word(Text *text, const char *word);

/* The length in bytes of the space, tab or no-break space at the cursor, or 0. */
static inline size_t space_length(const char *cursor) {
    if (*cursor == ' ' || (*cursor >= '\t' && *cursor <= '\r'))
        return 1;
    return cursor[0] == '\xc2' && cursor[1] == '\xa0' ? 2 : 0;
}

static inline const char *skip_spaces(const char *cursor) {
    while (space_length(cursor))
        cursor += space_length(cursor);
    return cursor;
}

/* Reads a whole string as a decimal number from `lowest` to `highest`. */
bool parse_number(const char *string, int64_t lowest, int64_t highest, int64_t *number);
const char *plural(uint64_t count);

/* Finds the name that a misspelt one was meant to be: offer each candidate, then read `best`. */
typedef struct {
    const char *wanted;
    const char *best; /* null while nothing is close */
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);
