/* Splits one line of ghost source into tokens, for the assembler and for syntax colours.
 * Tokens point into the line. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "ghost/isa.h"

typedef enum {
    TOKEN_END, /* the end of the line, or the start of its comment */
    TOKEN_WORD,
    TOKEN_PARAMETER, /* a word after a backslash */
    TOKEN_STRING,    /* with its quotes, single or double */
    TOKEN_COLON,
    TOKEN_DEFINE,
    TOKEN_COMMA,
    TOKEN_OPEN, /* [ or ( */
    TOKEN_CLOSE,
    TOKEN_SIGN,
    TOKEN_BAD
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    int length;
    bool spaced; /* white space comes before it */
    /* The assembler sets these, not the lexer: */
    int column; /* in the line that it is now part of */
    int site;   /* the site in which it was written, and whose local names it sees */
} Token;

/* A name may hold - < > and !, so where it ends depends on where it stands. */
typedef enum {
    LEX_HEAD,     /* a name takes all of them */
    LEX_OPERAND,  /* a name stops before != <= and >= */
    LEX_DEBUGGER, /* a name takes none of them */
} LexMode;

Token lex_as(const char *cursor, LexMode mode);
Token lex(const char *cursor);
Token lex_after(Token token);
/* Makes a word token from a string. */
Token token_of(const char *word);
/* Compares, ignoring case. */
bool token_is(Token token, const char *word);
/* Compares exactly. */
bool is_spelt(Token token, const char *word);
/* Compares, ignoring case and any sigil: a leading % $ @ or dot. */
bool same_name(Token token, Token other);
Token without_sigil(Token token);
Token after_first_character(Token word);
/* Whether a word is a number. One that is too large is read as INT64_MAX. */
bool token_number(Token token, int64_t *number);
/* Whether a word is a bare register or a number up to 255, which always mean themselves. */
bool token_literal(Token token, Operand *operand);
bool is_sigil(char character);
