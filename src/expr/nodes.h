/* Private to expressions: makes their nodes, and keeps track of what each depends on. These take over the
 * nodes that they are given. */
#pragma once

#include "expr/expr.h"

Expr *leaf(NodeKind kind, int64_t value);
/* Gives a node its next part. */
void attach(Expr *expr, Expr *part);
/* The fresh node stands for the old one, which is freed. */
Expr *replace(Expr *old, Expr *fresh);
/* For a node that has all its parts. */
Expr *simplify(Expr *expr);
