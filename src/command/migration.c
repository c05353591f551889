/* In format 1, a number with a leading 0 was decimal, a name that is both a label and a definition meant the
 * label, and typed moves came after a tick that may already have needed the first of them. */
#include "command/migration.h"

#include <ctype.h>
#include <string.h>

#include "asm/lexer.h"
#include "command/commands.h"

static size_t quoted_length(const char *start) {
    size_t length = 1;
    while (start[length] && start[length] != *start)
        length += 1 + (*start == '"' && start[length] == '\\' && start[length + 1]);
    return length + (start[length] != '\0');
}

/* A string, a quoted name, a word, or else one character. */
static size_t token_length(const char *start) {
    if (*start == '"' || *start == '\'')
        return quoted_length(start);
    size_t length = is_sigil(*start) && !(*start == '%' && isdigit((unsigned char)start[1]));
    while (isalnum((unsigned char)start[length]) || start[length] == '_')
        length++;
    return MAX(length, 1);
}

static bool is_in_doubt(const Setup *setup, const char *name) {
    for (int i = 0; i < setup->program_count; i++)
        if (program_rival(setup->programs[i], name))
            return true;
    return false;
}

/* A sigil that means the same as the name's own, and so no longer matches the rival's spelling. */
static char equivalent_sigil(const char *name) {
    switch (*name) {
    case '%': return '$';
    case '$': return '%';
    case '@': return '.';
    default: return '@';
    }
}

static void migrate_token(Text *out, const char *token, const Setup *setup, bool is_location) {
    const size_t quoted = *token == '\'' && token[1];
    char *const name = xstrndup(token + quoted, strlen(token) - 2 * quoted);
    Operand literal;
    if (!is_location && *token != '$' && !token_literal(lex(token), &literal) && is_in_doubt(setup, name))
        text_printf(out, "'%c%s'", equivalent_sigil(name), bare_name(name));
    else if (!token[strspn(token, "0123456789")])
        text_add(out, token + MIN(strspn(token, "0"), strlen(token) - 1));
    else
        text_add(out, token);
    free(name);
}

static bool holds_expressions(const Command *command, const char *arguments) {
    if (command->run == run_goto)
        return !isalpha((unsigned char)*arguments);
    return command->completes != COMPLETES_FILE && command->run != run_echo && command->run != run_verify &&
           command->run != run_mark;
}

void migrate_line(Text *out, const char *line, const Setup *setup) {
    const char *cursor = line;
    Text ignored = {0};
    const Command *const command = command_find(commands, &cursor, &ignored);
    text_free(&ignored);
    if (!command || !holds_expressions(command, cursor)) {
        text_add(out, line);
        return;
    }
    if (command->run == run_steer && !space_length(line) && strstr(line, " at 0"))
        text_add(out, "goto 0:end\n");
    text_append(out, line, (size_t)(cursor - line));
    for (bool is_location = command->completes == COMPLETES_LOCATION; *cursor; is_location = false) {
        char *const token = xstrndup(cursor, token_length(cursor));
        migrate_token(out, token, setup, is_location);
        cursor += strlen(token);
        free(token);
    }
}
