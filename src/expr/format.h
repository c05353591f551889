/* The arguments of printf and dprintf, compiled once. format_free() releases a Format. */
#pragma once

#include "expr/expr.h"

typedef struct {
    char *text;
    LIST(Expr *) arguments;
} Format;

/* Reads "FORMAT",EXPR... Returns null on errors. */
Format *format_parse(const char *text, ExprContext context, Text *error);
void format_free(Format *format);
/* Adds nothing if the evaluation fails. */
void format_print(const Format *format, Evaluation *evaluation, Text *out);
