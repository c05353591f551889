/* Private to expressions: makes their nodes, and keeps track of what each depends on. These take over the
 * nodes that they are given. */
#pragma once

#include "expr/expr.h"

Expr *leaf(NodeKind kind, int64_t value);
/* Gives a node its next part. */
void attach(Expr *expr, Expr *part);
/* Frees `old` and returns `fresh`, which inherits whether it came from the program's names. */
Expr *replace(Expr *old, Expr *fresh);
/* Folds constants in a node that has all its parts. */
Expr *simplify(Expr *expr);
