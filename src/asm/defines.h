/* The constants that -D gives to a program. A list owns its names; defines_free() releases them. */
#pragma once

#include "asm/lexer.h"

enum { MAX_DEFINES = 256 };

typedef struct {
    char *name;
    int value; /* from -128 to 255 */
    bool used; /* in a program's own list: some instruction, assert, count or test depends on it */
    bool is_local_to_macro; /* a macro or a rept defines the name, and no -D overrides that */
} Define;

typedef LIST(Define) Defines;

/* Reads a number or a built-in constant. */
bool define_value(const char *text, int *value, Text *error);
/* Reads the NAME= at the start of the text. Returns what follows, or null on errors. */
const char *define_name(const char *text, Token *name, Text *error);
/* Adds NAME=VALUE. */
bool defines_parse(Defines *defines, const char *text, Text *error);
/* Adds a define, or changes the value of the one with that name. */
void defines_set(Defines *defines, Token name, int value);
/* Null if there is none. */
Define *defines_find(const Defines *defines, Token name);
/* `defines` may be null. The copies are not marked as used. */
Defines defines_copy(const Defines *defines);
void defines_free(Defines *defines);
