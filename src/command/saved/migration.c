/* A line of format 1 is rewritten token by token, so that it keeps its old meaning:
 *   010          becomes 10, since a leading 0 now means octal;
 *   --a          becomes - -a, since -- now decrements;
 *   $pills       becomes $my_pills, since that name is now the game's;
 *   a name of both a label and a definition, which meant the label, is quoted with another sigil;
 *   `steer` gets a `goto 0:end` before it, so that the move is in place before any tick needs it. */
#include "command/saved/migration.h"

#include <ctype.h>
#include <string.h>

#include "console/command.h"
#include "expr/terms.h"

static size_t quoted_length(const char *start) {
    size_t length = 1;
    while (start[length] && start[length] != *start)
        length += *start == '"' && start[length] == '\\' && start[length + 1] ? 2 : 1;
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

static bool is_ambiguous_anywhere(const Setup *setup, const char *name) {
    for (int i = 0; i < setup->program_count; i++)
        if (scope_resolve_quoted(global_scope(setup->programs[i]), name).kind == RESOLVED_AMBIGUOUS)
            return true;
    return false;
}

/* A sigil that means the same as the name's own, but is spelt differently, so that the name no longer matches
 * the other symbol. */
static char equivalent_sigil(const char *name) {
    switch (*name) {
    case '%': return '$';
    case '$': return '%';
    case '@': return '.';
    default: return '@';
    }
}

static bool is_keyword(Token token) {
    static const char *const keywords[] = {"if", "ghost", "thread", "var", "variable"};
    for (size_t i = 0; i < COUNT(keywords); i++)
        if (token_is(token, keywords[i]))
            return true;
    return false;
}

/* In format 1 these could be convenience variables. They are now built in. */
static bool is_new_term(const char *name) {
    const Term term = term_named(name);
    return term == TERM_EXITS || term == TERM_LDIR || term == TERM_FRIGHT || term == TERM_PILLS ||
           term == TERM_GHOSTS || term == TERM_DISTANCE;
}

/* `setup` is null where a word is not a name in an expression. */
static void migrate_token(Text *out, const char *token, const Setup *setup) {
    const size_t quoted = *token == '\'' && token[1];
    char *const name = xstrndup(token + quoted, strlen(token) - 2 * quoted);
    Operand literal;
    if (setup && *token != '$' && !token_literal(lex(token), &literal) && !is_keyword(lex(token)) &&
        is_ambiguous_anywhere(setup, name))
        text_printf(out, "'%c%s'", equivalent_sigil(name), bare_name(name));
    else if (*token == '$' && is_new_term(token + 1))
        text_printf(out, "$my_%s", token + 1);
    else if (!token[strspn(token, "0123456789")])
        text_add(out, token + MIN(strspn(token, "0"), strlen(token) - 1));
    else
        text_add(out, token);
    free(name);
}

/* The length of the start of the arguments that is not an expression: a format, or the name of a mark or a
 * label. */
static size_t head_length(const Command *command, const char *arguments) {
    if (command->flags & TAKES_TEXT)
        return strlen(arguments);
    if (*arguments == '/')
        return 1 + token_length(arguments + 1);
    const bool named = command->completes != COMPLETES_EXPRESSION && isalpha((unsigned char)*arguments) &&
                       !is_keyword(lex(arguments));
    return named ? strcspn(arguments, " \t,+") : 0;
}

void migrate_line(Text *out, const char *line, const Console *console) {
    const char *cursor = line;
    const Command *const command = command_find(console->commands, &cursor, NULL);
    if (!command) {
        text_add(out, line);
        return;
    }
    if (strncmp(line, "steer ", strlen("steer ")) == 0)
        text_add(out, "goto 0:end\n");
    cursor += head_length(command, cursor);
    text_append(out, line, (size_t)(cursor - line));
    for (bool has_names = command->completes == COMPLETES_EXPRESSION; *cursor;) {
        char *const token = xstrndup(cursor, token_length(cursor));
        migrate_token(out, token, has_names ? &session_match(console->session)->setup : NULL);
        has_names |= *token == '"' || token_is(lex(token), "if");
        cursor += strlen(token);
        if ((*token == '+' || *token == '-') && *cursor == *token)
            text_add(out, " ");
        free(token);
    }
}
