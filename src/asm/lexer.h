/* Splits one line of ghost source into tokens, for the assembler and for syntax colours.
 * Tokens point into the line. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "ghost/isa.h"

typedef enum {
    TOKEN_END, /* the end of the line, or the start of its comment */
    TOKEN_WORD,
    TOKEN_COLON,
    TOKEN_DEFINE,
    TOKEN_COMMA,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_BAD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    int length;
} Token;

Token lex(const char *cursor);
Token lex_after(Token token);
/* Case does not matter. */
bool token_is(Token token, const char *word);
/* Whether a word is a bare register or a valid number, which always mean themselves. */
bool token_literal(Token token, Operand *operand);
bool is_sigil(char character);
