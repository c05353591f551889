#include "command/command.h"

#include <ctype.h>
#include <string.h>

#include "command/output.h"

static bool is_among(const char *words, const char *word, size_t length) {
    for (; *words; words = skip_spaces(words + strcspn(words, " ")))
        if (strcspn(words, " ") == length && strncasecmp(words, word, length) == 0)
            return true;
    return false;
}

static void report_unknown(const Command *table, const char *parent, const char *start, Text *error) {
    char *const word = xstrndup(start, MIN(strcspn(start, " \t"), 40));
    char *const kind = parent ? xformat("%s topic", parent) : xstrdup("command");
    Nearest nearest = {.wanted = word};
    for (const Command *command = table; command->name; command++)
        nearest_offer(&nearest, command->name);
    if (strchr(word, '\x7f'))
        text_set(error, "This is not a command. Is the file binary, or in UTF-16?");
    else if (nearest.best)
        text_set(error, "Undefined %s \"%s\". Did you mean '%s'?", kind, word, nearest.best);
    else
        text_set(error, "Undefined %s \"%s\". Try '%s'.", kind, word, parent ? parent : "help");
    free(kind);
    free(word);
}

static const Command *find_in(const Command *table, const char *parent, const char **cursor, Text *error) {
    const char *const word = skip_spaces(*cursor);
    size_t length = 0;
    while (isalpha((unsigned char)word[length]) ||
           (length && word[length] == '-' && isalpha((unsigned char)word[length + 1]) &&
            tolower((unsigned char)*word) == 'r'))
        length++;
    *cursor = skip_spaces(word + length);
    const Command *found = NULL;
    Text candidates = {0};
    for (const Command *command = table; command->name && length; command++) {
        if (command->run &&
            (is_among(command->name, word, length) || is_among(command->aliases, word, length))) {
            text_free(&candidates);
            return command;
        }
        if (strncasecmp(command->name, word, length) == 0) {
            text_printf(&candidates, "%s%s", found ? ", " : "", command->name);
            found = command;
        }
    }
    const bool ambiguous = strchr(text_string(&candidates), ',');
    if (ambiguous)
        text_set(error, "Ambiguous command \"%.*s\": %s.", (int)length, word, candidates.bytes);
    else if (!found)
        report_unknown(table, parent, word, error);
    text_free(&candidates);
    return ambiguous ? NULL : found;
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
    return reject(console, "Usage: %s %s", command->name, command->usage);
}
