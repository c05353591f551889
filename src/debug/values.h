/* Working out expressions for the selected ghost, and the values that the user keeps. */
#pragma once

#include "debug/session.h"
#include "expr/expr.h"

enum { MAX_KEPT_VALUES = 1000 };

typedef struct {
    bool holds;
    bool compares; /* it is a comparison, of: */
    int64_t left, right;
} Assertion;

/* A number, or a whole array. */
typedef struct {
    int64_t number; /* an array's first cell */
    int length;     /* 0 for a number */
    uint8_t cells[256];
} Shown;

Shown shown_value(const Expr *expr, Evaluation *evaluation);
/* Reads as much as makes an expression, and moves the cursor past it. */
bool session_evaluate(const Session *session, const char **cursor, Shown *value, Text *error);
bool session_assert(const Session *session, const char *text, Assertion *assertion, Text *error);
/* `text` is "FORMAT",EXPR... */
bool session_printf(const Session *session, const char *text, Text *out, Text *error);

const KeptValues *session_kept_values(const Session *session);
/* Makes a value `$`. Returns its number. */
size_t session_keep_printed(Session *session, int64_t value);
/* Sets `$name`. */
bool session_keep_named(Session *session, const char *name, int64_t value, Text *error);

/* For questions that take an expression. Returns null on errors; the caller frees it with expr_free(). */
Expr *session_parse(const Session *session, const char **cursor, Text *error);
/* The same, but the expression must be the whole text. */
Expr *session_parse_all(const Session *session, const char *text, Text *error);
