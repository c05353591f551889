#include "asm/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/operators.h"

bool is_sigil(char character) {
    return character && strchr("%$@.", character);
}

static bool is_in_name(const char *cursor, bool first, LexMode mode) {
    if (((unsigned char)*cursor < 128 && isalnum((unsigned char)*cursor)) || *cursor == '_')
        return true;
    if (!*cursor || mode == LEX_DEBUGGER || (mode == LEX_OPERAND && cursor[1] == '=' && *cursor != '-'))
        return false;
    return strchr(first ? "!" : "!<>-", *cursor);
}

static int word_length(const char *start, LexMode mode) {
    int length = is_sigil(*start);
    if (!is_in_name(start + length, true, mode))
        return 0;
    while (is_in_name(start + length, false, mode))
        length++;
    return length;
}

static Token make_token(TokenKind kind, const char *start, int length) {
    return (Token){.kind = kind, .start = start, .length = length};
}

static Token token_at(const char *start, LexMode mode) {
    const int escaped = *start == '\\';
    const int length = word_length(start + escaped, mode);
    if (length)
        return make_token(escaped ? TOKEN_PARAMETER : TOKEN_WORD, start, length + escaped);
    if (operator_at(start) != NO_OPERATOR)
        return make_token(TOKEN_SIGN, start, (int)strlen(operators[operator_at(start)].sign));
    switch (*start) {
    case '\0':
    case ';': return make_token(TOKEN_END, start, 0);
    case ':': return start[1] == ':' ? make_token(TOKEN_DEFINE, start, 2) : make_token(TOKEN_COLON, start, 1);
    case '=': return make_token(TOKEN_DEFINE, start, 1);
    case ',': return make_token(TOKEN_COMMA, start, 1);
    case '(':
    case '[': return make_token(TOKEN_OPEN, start, 1);
    case ')':
    case ']': return make_token(TOKEN_CLOSE, start, 1);
    case '!':
    case '?':
    case '~': return make_token(TOKEN_SIGN, start, 1);
    default: break;
    }
    const char *const close = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    return close ? make_token(TOKEN_STRING, start, (int)(close - start) + 1)
                 : make_token(TOKEN_BAD, start, 1);
}

Token lex_as(const char *cursor, LexMode mode) {
    Token token = token_at(skip_spaces(cursor), mode);
    token.spaced = token.start > cursor;
    return token;
}

Token lex(const char *cursor) {
    return lex_as(cursor, LEX_HEAD);
}

Token lex_after(Token token) {
    return lex_as(token.start + token.length, LEX_OPERAND);
}

Token token_of(const char *word) {
    return make_token(TOKEN_WORD, word, (int)strlen(word));
}

bool token_is(Token token, const char *word) {
    /* Most words fail on their first letter. Bit 5 is its case. */
    return token.length && ((*token.start ^ *word) & ~0x20) == 0 && (size_t)token.length == strlen(word) &&
           strncasecmp(token.start, word, strlen(word)) == 0;
}

bool is_spelt(Token token, const char *word) {
    return token_is(token, word) && strncmp(token.start, word, strlen(word)) == 0;
}

Token without_sigil(Token token) {
    const int sigil = token.kind == TOKEN_WORD && is_sigil(*token.start);
    token.start += sigil;
    token.length -= sigil;
    return token;
}

Token after_first_character(Token word) {
    word.start++;
    word.length--;
    word.column++;
    return word;
}

bool same_name(Token token, Token other) {
    token = without_sigil(token);
    other = without_sigil(other);
    return token.length == other.length && strncasecmp(token.start, other.start, (size_t)token.length) == 0;
}

bool token_number(Token token, int64_t *number) {
    if (token.kind != TOKEN_WORD || !isdigit((unsigned char)*token.start))
        return false;
    char *end = NULL;
    *number = strtoll(token.start, &end, strncasecmp(token.start, "0x", 2) == 0 ? 16 : 10);
    return end == token.start + token.length;
}

bool token_literal(Token token, Operand *operand) {
    const int first = tolower((unsigned char)*token.start);
    int64_t number = 0;
    if (token_is(token, "pc"))
        *operand = (Operand){OPERAND_PC, 0};
    else if (token.length == 1 && first >= 'a' && first <= 'h')
        *operand = (Operand){OPERAND_REGISTER, (uint8_t)(first - 'a')};
    else if (token_number(token, &number) && number <= 255)
        *operand = (Operand){OPERAND_CONSTANT, (uint8_t)number};
    else
        return false;
    return true;
}
