#include "debug/values.h"

#include <string.h>

#include "debug/state.h"

static Scope present_scope(const Session *session) {
    return (Scope){session_program(session), &session->kept, session_cpu(session)->pc};
}

static Evaluation evaluation_in(const Session *session) {
    return evaluation_of(session_game(session), session->selected);
}

static bool succeeded(const Evaluation *evaluation, Text *error) {
    return !evaluation->error || fail_with(error, "%s", evaluation->error);
}

Expr *session_parse(const Session *session, const char **cursor, Text *error) {
    return expr_parse(cursor, present_scope(session), error);
}

Expr *session_parse_all(const Session *session, const char *text, Text *error) {
    return expr_parse_all(text, present_scope(session), error);
}

Shown shown_value(const Expr *expr, Evaluation *evaluation) {
    Shown shown = {expr_value(expr, evaluation), expr->kind == NODE_ARRAY ? expr->length : 0};
    if (shown.length)
        memcpy(shown.cells, evaluation->cells + expr->value, (size_t)shown.length);
    return shown;
}

bool session_evaluate(const Session *session, const char **cursor, Shown *value, Text *error) {
    Expr *const expr = session_parse(session, cursor, error);
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_in(session);
    *value = shown_value(expr, &evaluation);
    expr_free(expr);
    return succeeded(&evaluation, error);
}

bool session_assert(const Session *session, const char *text, Assertion *assertion, Text *error) {
    Expr *const expr = session_parse_all(session, text, error);
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_in(session);
    *assertion = (Assertion){expr_value(expr, &evaluation), expr_is_comparison(expr)};
    if (assertion->compares) {
        assertion->left = expr_value(expr->parts[0], &evaluation);
        assertion->right = expr_value(expr->parts[1], &evaluation);
    }
    expr_free(expr);
    return succeeded(&evaluation, error);
}

bool session_printf(const Session *session, const char *text, Text *out, Text *error) {
    Format *const format = format_parse(text, present_scope(session), error);
    if (!format)
        return false;
    Evaluation evaluation = evaluation_in(session);
    format_print(format, &evaluation, out);
    format_free(format);
    return succeeded(&evaluation, error);
}

const KeptValues *session_kept_values(const Session *session) {
    return &session->kept;
}

size_t session_keep_printed(Session *session, int64_t value) {
    PUSH(session->kept.printed, value);
    return session->kept.printed.count;
}

bool session_keep_named(Session *session, const char *name, int64_t value, Text *error) {
    KeptValue *const old = kept_value_named(&session->kept, name);
    if (old)
        old->value = value;
    else if (session->kept.named.count == MAX_KEPT_VALUES)
        return fail_with(error, "There may be at most %d variables.", MAX_KEPT_VALUES);
    else
        PUSH(session->kept.named, (KeptValue){xstrdup(name), value});
    return true;
}
