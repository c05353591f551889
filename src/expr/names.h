/* Private to expressions: the values of the program's names, and of those that the user keeps. These return
 * null on errors. */
#pragma once

#include "expr/expr.h"

/* `found` is what the name resolves to in that scope. */
Expr *name_value(Scope scope, const char *name, Resolution found, Text *error);
/* Reads a signed byte that was written in quotes, such as '-1', or returns null. It acts as a name with that
 * value would: it is 255, but keeps its sign in a comparison. Parameters, and names in asserts, are replaced
 * by this form. */
Expr *named_number(const char *text);
/* Adds the name's qualified spelling. Returns false, and adds nothing, if the name needs no qualifying. */
bool format_qualified_name(Text *out, const Program *program, const char *name, Resolution found);

/* What follows a $: a value that was printed, or a convenience variable. `is_assigned` says that `=` comes
 * next. */
Expr *kept_value(const ExprContext *context, const char *name, bool is_assigned, Text *error);
