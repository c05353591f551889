#include "asm/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool is_sigil(char character) {
    return character && strchr("%$@.", character);
}

static bool starts_name(char character) {
    return ((unsigned char)character < 128 && isalnum((unsigned char)character)) || character == '_' ||
           character == '!';
}

static int word_length(const char *start) {
    int length = is_sigil(*start) || (*start == '-' && isdigit((unsigned char)start[1]));
    if (!starts_name(start[length]))
        return 0;
    while (starts_name(start[length]) || (start[length] && strchr("<>-", start[length])))
        length++;
    return length;
}

Token lex(const char *cursor) {
    const char *const start = skip_spaces(cursor);
    switch (*start) {
    case '\0':
    case ';': return (Token){TOKEN_END, start, 0};
    case ':': return start[1] == ':' ? (Token){TOKEN_DEFINE, start, 2} : (Token){TOKEN_COLON, start, 1};
    case '=': return (Token){TOKEN_DEFINE, start, 1};
    case ',': return (Token){TOKEN_COMMA, start, 1};
    case '[': return (Token){TOKEN_OPEN, start, 1};
    case ']': return (Token){TOKEN_CLOSE, start, 1};
    default: break;
    }
    const int length = word_length(start);
    return length ? (Token){TOKEN_WORD, start, length} : (Token){TOKEN_BAD, start, 1};
}

Token lex_after(Token token) {
    return lex(token.start + token.length);
}

bool token_is(Token token, const char *word) {
    return (size_t)token.length == strlen(word) && strncasecmp(token.start, word, strlen(word)) == 0;
}

bool token_literal(Token token, Operand *operand) {
    const int first = tolower((unsigned char)*token.start);
    if (token_is(token, "pc")) {
        *operand = (Operand){OPERAND_PC, 0};
        return true;
    }
    if (token.length == 1 && first >= 'a' && first <= 'h') {
        *operand = (Operand){OPERAND_REGISTER, (uint8_t)(first - 'a')};
        return true;
    }
    char *end = NULL;
    const long value = strtol(token.start, &end, strncasecmp(token.start, "0x", 2) == 0 ? 16 : 10);
    if (token.kind != TOKEN_WORD || end != token.start + token.length || value < -128 || value > 255)
        return false;
    *operand = (Operand){OPERAND_CONSTANT, (uint8_t)value};
    return true;
}
