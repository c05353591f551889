/* Private to expressions: the values of the program's names, and of those that the user keeps. These return
 * null on errors. */
#pragma once

#include "expr/expr.h"

/* `found` is what the name resolves to in that scope. */
Expr *name_value(Scope scope, const char *name, Resolution found, Text *error);
/* A byte with a sign, in quotes, such as '-1', acts as a name of that value would: it is 255, and keeps its
 * sign in a comparison. It is what a parameter or a name in an assert is replaced by. Null for any other
 * text. */
Expr *named_number(const char *text);
/* Adds a spelling of it that means the same in any scope. Returns false, and adds nothing, if the name does.
 */
bool format_lasting_name(Text *out, const Program *program, const char *name, Resolution found);

/* What follows a $: a value that was printed, or a convenience variable. `is_assigned` says that `=` comes
 * next. */
Expr *kept_value(const ExprContext *context, const char *name, bool is_assigned, Text *error);
