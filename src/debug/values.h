/* Working out expressions for the selected ghost and frame, and the values that the user keeps. */
#pragma once

#include "debug/session.h"
#include "expr/expr.h"

typedef struct {
    bool holds;
    bool compares; /* it is a comparison, of: */
    int64_t left, right;
} Assertion;

/* A number, or a whole array. */
typedef struct {
    int64_t number; /* an array's first cell */
    int length;     /* 0 for a number */
    int cell;       /* that it is or begins at, or NO_CELL */
    bool assigns;   /* its expression does */
    uint8_t cells[256];
} ShownValue;

ShownValue shown_value(const Expr *expr, Evaluation *evaluation);
/* Reads as much as makes an expression, and moves the cursor past it. An assignment in it is a change. */
bool session_evaluate(Session *session, const char **cursor, ShownValue *value, Text *error);
/* The same for a whole text, in which commas may join several. The value is the last one's. */
bool session_evaluate_all(Session *session, const char *text, ShownValue *value, Text *error);
/* Refuses to assign. */
bool session_inspect(const Session *session, const char *text, ShownValue *value, Text *error);
/* The same, but names mean what they do on a line of the selected ghost's program. */
bool session_inspect_on_line(Session *session, FileLine line, const char *text, ShownValue *value,
                             Text *error);
bool session_assert(const Session *session, const char *text, Assertion *assertion, Text *error);
/* session_assert() for an assert of the selected ghost's source. */
bool session_retest(const Session *session, const SourceAssert *assert, Assertion *assertion, Text *error);
/* `text` is "FORMAT",EXPR... */
bool session_printf(Session *session, const char *text, Text *out, Text *error);

const KeptValues *session_kept_values(const Session *session);
/* Makes a value `$`. Returns its number. */
size_t session_keep_printed(Session *session, const ShownValue *value);
/* Sets `$name`, even if the program has that name too. */
bool session_keep_named(Session *session, const char *name, int64_t value, Text *error);

/* For questions that take an expression, which must be the whole text. Returns null on errors; the caller
 * frees it with expr_free(). */
Expr *session_parse_all(const Session *session, const char *text, Text *error);
