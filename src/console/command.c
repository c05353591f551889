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

/* Returns how many rows fit, and leaves the last in `*found`. Rare ones count only if no other fits.
 */
static int find_by_prefix(const Command *table, const char *word, size_t length, const Command **found) {
    int counts[2] = {0};
    const Command *rows[2] = {0};
    *found = find_exactly(table, word, length);
    for (const Command *command = table; command->name && length && !*found; command++)
        if (begins_with(command, word, length)) {
            const bool is_rare = command->flags & RARE;
            counts[is_rare]++;
            rows[is_rare] = command;
        }
    if (*found)
        return 1;
    *found = rows[!counts[false]];
    return counts[!counts[false]];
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

/* A name may hold digits and dashes, but so may arguments that follow with no space, as in `step5` and `p-1`.
 * So the whole word is tried first, and then without them. */
static const Command *find_in(const Command *table, const char *parent, const char **cursor, Text *error) {
    const char *const word = skip_spaces(*cursor);
    const Command *found = NULL;
    size_t length = *word == '!' || *word == '|' ? 1 : command_name_length(word);
    int count = find_by_prefix(table, word, length, &found);
    if (!count) {
        length = 0;
        while (isalpha((unsigned char)word[length]) ||
               (length && word[length] == '-' && isalpha((unsigned char)word[length + 1]) &&
                tolower((unsigned char)*word) == 'r'))
            length++;
        const bool is_one_word = word[length] == '_' || (length > 1 && word[length] == '-' &&
                                                         isalpha((unsigned char)word[length + 1]) &&
                                                         !find_exactly(table, word, length));
        count = is_one_word ? 0 : find_by_prefix(table, word, length, &found);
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
