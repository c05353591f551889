#include "console/arguments.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/escapes.h"
#include "console/output.h"
#include "debug/values.h"

bool take_word(const char **cursor, const char *word) {
    const size_t length = strlen(word);
    if (strncasecmp(*cursor, word, length) != 0 || isalnum((unsigned char)(*cursor)[length]) ||
        (*cursor)[length] == '_')
        return false;
    *cursor = skip_spaces(*cursor + length);
    return true;
}

bool at_end(Console *console, const char *cursor) {
    return !*cursor || reject(console, "Did not expect '%.40s'.", cursor);
}

bool take_value(Console *console, const char **cursor, int64_t *value) {
    ShownValue shown;
    const bool valid = session_evaluate(console->session, cursor, &shown, &console->error);
    *value = valid ? shown.number : 0;
    return valid;
}

bool take_number(Console *console, const char **cursor, const char *what, int64_t lowest, int64_t highest,
                 int *number) {
    int64_t value = 0;
    if (!**cursor)
        return reject(console, "%s is missing.", what);
    if (!take_value(console, cursor, &value))
        return false;
    if (value < lowest || value > highest)
        return reject(console, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64 ".", what, lowest,
                      highest, value);
    *number = (int)value;
    return true;
}

bool read_number(Console *console, const char *text, const char *what, int64_t lowest, int64_t highest,
                 int *number) {
    return take_number(console, &text, what, lowest, highest, number) && at_end(console, text);
}

/* The expression ends with its word. Otherwise the % in `place ghost 0 %x,1` would mean remainder. */
bool take_ghost(Console *console, const char **cursor, int *ghost) {
    char *const word = xstrndup(*cursor, strcspn(*cursor, " \t,"));
    *cursor = skip_spaces(*cursor + strlen(word));
    const bool valid = read_number(console, word, "The ghost's number", 0,
                                   session_game(console->session)->view.ghost_count - 1, ghost);
    free(word);
    return valid;
}

char *read_path(Console *console, const char *arguments) {
    const size_t length = strlen(arguments);
    const char *const home = getenv("HOME");
    if (length == 0) {
        text_set(&console->error, "A file's name is missing.");
        return NULL;
    }
    if (*arguments == '"') {
        char *const path = read_quoted(&arguments, &console->error);
        if (path && at_end(console, arguments))
            return path;
        free(path);
        return NULL;
    }
    if (length > 2 && *arguments == '\'' && arguments[length - 1] == '\'')
        return xstrndup(arguments + 1, length - 2);
    if (home && strncmp(arguments, "~/", 2) == 0)
        return xformat("%s%s", home, arguments + 1);
    return xstrdup(arguments);
}

bool take_format(Console *console, const char **cursor, char *format) {
    *format = 'd';
    if (**cursor != '/')
        return true;
    const char *next = *cursor + 1;
    for (; isalnum((unsigned char)*next); next++) {
        if (!strchr(FORMAT_LETTERS, *next))
            return reject_format(console, *next);
        *format = *next;
    }
    *cursor = skip_spaces(next);
    return true;
}

bool reject_format(Console *console, char letter) {
    return reject(
        console,
        "The formats are d, u, x, z, o, t (binary), c, i (an instruction) and D (a direction), not '%c'.",
        letter);
}

static bool take_variable_number(Console *console, const char **cursor, int *number) {
    char *const word = xstrndup(*cursor, strcspn(*cursor, " \t"));
    *cursor = skip_spaces(*cursor + strlen(word));
    const bool valid = read_number(console, word, "The number", 1, INT32_MAX, number);
    free(word);
    return valid;
}

bool take_range(Console *console, const char **cursor, int *first, int *last) {
    if (**cursor == '$') {
        const bool valid = take_variable_number(console, cursor, first);
        *last = *first;
        return valid;
    }
    char *end = NULL;
    const long low = strtol(*cursor, &end, 10);
    const long high = end > *cursor && *end == '-' ? strtol(end + 1, &end, 10) : low;
    if (end == *cursor || low < 1 || high < low || high > INT32_MAX || (*end && !space_length(end)))
        return reject(console, "Expected a number, or a range such as 2-4, not '%.40s'.", *cursor);
    *first = (int)low;
    *last = (int)high;
    *cursor = skip_spaces(end);
    return true;
}

const Stop *take_stop(Console *console, const char **cursor) {
    int first = 0;
    int last = 0;
    if (!take_range(console, cursor, &first, &last))
        return NULL;
    const Stop *const stop = first == last ? session_find_stop(console->session, first) : NULL;
    if (!stop)
        text_set(&console->error, first == last ? "No breakpoint number %d." : "Give one stop, such as %d.",
                 first);
    return stop;
}

/* Here `up` is always the direction, even if the program has a label of that name. */
bool take_direction(Console *console, const char **cursor, uint8_t *direction) {
    int value = 0;
    while (value < DIRECTION_COUNT && !take_word(cursor, direction_names[value]))
        value++;
    const bool valid =
        value < DIRECTION_COUNT || take_number(console, cursor, "The direction", UP, LEFT, &value);
    *direction = (uint8_t)value;
    return valid;
}
