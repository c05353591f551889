#include "console/command.h"

#include <ctype.h>
#include <string.h>

#include "console/gdb_hints.h"
#include "console/output.h"

static bool is_among(const char *words, const char *word, size_t length) {
    for (; words && *words; words = skip_spaces(words + strcspn(words, " ")))
        if (strcspn(words, " ") == length && strncasecmp(words, word, length) == 0)
            return true;
    return false;
}

static void report_unknown(const Command *table, const char *parent, const char *start, Text *error) {
    char *const word = xstrndup(start, MIN(strcspn(start, " \t"), 40));
    char *const kind = parent ? xformat("%s topic", parent) : xstrdup("command");
    const GdbHint *const hint = find_gdb_hint(parent, word);
    Nearest nearest = {.wanted = word};
    for (const Command *command = table; command->name; command++)
        if (!(command->flags & HIDDEN))
            nearest_offer(&nearest, command->name);
    if (strchr(word, '\x7f'))
        text_set(error, "This is not a command. Is the file binary, or in UTF-16?");
    else if (hint)
        text_set(error, "gdb's '%s%s%s' has no meaning here. %s", parent ? parent : "", parent ? " " : "",
                 word, hint->advice);
    else if (nearest.best)
        text_set(error, "Undefined %s \"%s\". Did you mean '%s'?", kind, word, nearest.best);
    else
        text_set(error, "Undefined %s \"%s\". Try '%s%s'.", kind, word, parent ? "help " : "help",
                 parent ? parent : "");
    free(kind);
    free(word);
}

static const Command *find_exactly(const Command *table, const char *word, size_t length) {
    for (const Command *command = table; command->name && length; command++)
        if (command->run &&
            (is_among(command->name, word, length) || is_among(command->aliases, word, length)))
            return command;
    return NULL;
}

static bool begins_with(const Command *command, const char *word, size_t length) {
    return !(command->flags & HIDDEN) && strncasecmp(command->name, word, length) == 0;
}

/* Counts the RARE rows that begin with the word, or else the other rows, and leaves the last in `*found`. */
static int count_prefixed(const Command *table, const char *word, size_t length, bool rare,
                          const Command **found) {
    int count = 0;
    for (const Command *command = table; command->name && length; command++)
        if (begins_with(command, word, length) && (bool)(command->flags & RARE) == rare) {
            *found = command;
            count++;
        }
    return count;
}

/* Returns how many rows fit, and leaves the last in `*found`. RARE ones count only if no other fits. */
static int find_by_prefix(const Command *table, const char *word, size_t length, const Command **found) {
    *found = find_exactly(table, word, length);
    if (*found)
        return 1;
    const int count = count_prefixed(table, word, length, false, found);
    return count ? count : count_prefixed(table, word, length, true, found);
}

static void report_ambiguous(const Command *table, const char *word, size_t length, Text *error) {
    const char *separator = ":";
    text_set(error, "Ambiguous command \"%.*s\"", (int)length, word);
    for (const Command *command = table; command->name; command++)
        if (begins_with(command, word, length)) {
            text_printf(error, "%s %s", separator, command->name);
            separator = ",";
        }
    text_add(error, ".");
}

static bool is_dash_and_letter(const char *text) {
    return *text == '-' && isalpha((unsigned char)text[1]);
}

/* The length of the letters that begin a word. After an r it goes on past dashes, for `reverse-step5`. */
static size_t letters_length(const char *word) {
    const bool may_have_dashes = tolower((unsigned char)*word) == 'r';
    size_t length = 0;
    while (isalpha((unsigned char)word[length]) || (may_have_dashes && is_dash_and_letter(word + length)))
        length++;
    return length;
}

/* Whether what follows the first letters belongs to the name, as in `my_name` and `my-name`, and so is no
 * argument. */
static bool name_goes_on(const Command *table, const char *word, size_t length) {
    if (word[length] == '_')
        return true;
    return length > 1 && is_dash_and_letter(word + length) && !find_exactly(table, word, length);
}

/* A name may hold digits and dashes, but so may arguments that follow with no space, as in `step5` and `p-1`.
 * So the whole word is tried first, and then only its first letters. */
static const Command *find_in(const Command *table, const char *parent, const char **cursor, Text *error) {
    const char *const word = skip_spaces(*cursor);
    const Command *found = NULL;
    size_t length = *word == '!' || *word == '|' ? 1 : command_name_length(word);
    int count = find_by_prefix(table, word, length, &found);
    if (!count) {
        length = letters_length(word);
        if (!name_goes_on(table, word, length))
            count = find_by_prefix(table, word, length, &found);
    }
    *cursor = skip_spaces(word + length);
    if (count > 1)
        report_ambiguous(table, word, length, error);
    else if (!count)
        report_unknown(table, parent, word, error);
    return count == 1 ? found : NULL;
}

size_t command_name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || (length && text[length] == '-'))
        length++;
    return length;
}

const Command *command_named(const Command *table, const char *name) {
    return find_exactly(table, name, strlen(name));
}

const Command *command_find(const Command *table, const char **cursor, Text *error) {
    Text ignored = {0};
    const Command *const command = find_in(table, NULL, cursor, error ? error : &ignored);
    text_free(&ignored);
    return command;
}

const Command *command_find_topic(const Command *command, const char **cursor, Text *error) {
    return find_in(command->topics, command->name, cursor, error);
}

bool reject_usage(Console *console, const Command *command) {
    return reject(console, "Usage: %s %s", command->name, command->usage ? command->usage : "");
}

bool reject_topic_usage(Console *console, const char *parent, const Command *topic) {
    return reject(console, "Usage: %s %s %s", parent, topic->name, topic->usage);
}
