/* The arguments of printf and dprintf, compiled once. format_free() releases a Format. */
#pragma once

#include "expr/expr.h"

typedef struct {
    char *text;
    LIST(Expr *) arguments;
} Format;

/* Reads "FORMAT",EXPR... Returns null on errors. */
Format *format_parse(const char *text, Scope scope, Text *error);
void format_free(Format *format);
/* Adds nothing if the evaluation fails. */
void format_print(const Format *format, Evaluation *evaluation, Text *out);

/* Reads a string in double quotes, with C's escapes, and moves the cursor past it. Returns null on errors. */
char *read_quoted(const char **cursor, Text *error);
/* Adds a string as read_quoted() reads it. */
void text_add_quoted(Text *out, const char *string);
