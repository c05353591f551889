/* The language's built-in words, as static tables. A program's own name or macro hides them. */
#pragma once

#include "asm/lexer.h"

typedef enum {
    KEY_JMP,
    KEY_JNE,
    KEY_JLE,
    KEY_JGE,
    KEY_VAR,
    KEY_TABLE,
    KEY_SET,
    KEY_PROC,
    KEY_ENDP,
    KEY_CALL,
    KEY_RET,
    KEY_IF,
    KEY_ELSE,
    KEY_ENDIF,
    KEY_WHILE,
    KEY_ENDWHILE,
    KEY_BREAK,
    KEY_CONTINUE,
    KEY_MACRO,
    KEY_ENDM,
    KEY_REPT,
    KEY_ENDR,
    KEY_INCLUDE,
    KEY_ASSERT,
    NO_KEYWORD
} Keyword;

typedef struct {
    const char *name, *usage, *help;
} KeywordInfo;

typedef struct {
    const char *name;
    int value;
    Meaning meaning;
} BuiltinConstant;

extern const KeywordInfo keywords[NO_KEYWORD];
/* A null name ends the table. */
extern const BuiltinConstant builtin_constants[];
/* Null for INT_SECOND, which has no name. */
extern const char *const interrupt_words[INTERRUPT_COUNT];

/* NO_KEYWORD for any other word. A keyword may begin with a dot. */
Keyword keyword_of(Token token);
/* Whether the word opens a definition such as `def name 7`. */
bool is_definition_keyword(Token token);
/* These give -1 for any other word. */
int builtin_constant(Token token);
int interrupt_of(Token token);
int opcode_of(Token token);
