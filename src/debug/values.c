#include "debug/values.h"

#include <string.h>

#include "debug/changes.h"
#include "debug/state.h"

/* An evaluation that may change the game. */
typedef struct {
    Evaluation evaluation;
    Session *session;
    Text refusal;
} SessionEvaluation;

static Evaluation evaluation_in(const Session *session) {
    return evaluation_of(session_game(session), session->selected);
}

static bool succeeded(const Evaluation *evaluation, Text *error) {
    return !evaluation->error || fail_with(error, "%s", evaluation->error);
}

static const char *assign(void *context, const Expr *target, int64_t value) {
    SessionEvaluation *const running = context;
    return session_assign(running->session, target, value, &running->refusal) ? NULL : running->refusal.bytes;
}

static void begin_evaluation(SessionEvaluation *running, Session *session) {
    *running = (SessionEvaluation){evaluation_in(session), session};
    running->evaluation.assigns = true;
    running->evaluation.assign = assign;
    running->evaluation.context = running;
}

static bool end_evaluation(SessionEvaluation *running, Text *error) {
    const bool done = succeeded(&running->evaluation, error);
    text_free(&running->refusal);
    return done;
}

Expr *session_parse_all(const Session *session, const char *text, Text *error) {
    return expr_parse_all(text, session_context(session, FOR_TEST), error);
}

ShownValue shown_value(const Expr *expr, Evaluation *evaluation) {
    const Extent extent = expr_extent(expr, evaluation);
    ShownValue shown = {.cell = extent.cell, .assigns = expr->uses.assigns};
    const uint8_t *cells = expr->cells;
    if (extent.cell == NO_CELL) {
        shown.number = expr_value(expr, evaluation);
        shown.length = expr->length;
    } else {
        cells = evaluation->cells + extent.cell;
        shown.number = *cells;
        shown.length = extent.length;
    }
    if (shown.length)
        memcpy(shown.cells, cells, (size_t)shown.length);
    return shown;
}

/* Frees the expression. */
static bool evaluate(Session *session, Expr *expr, ShownValue *value, Text *error) {
    SessionEvaluation running;
    begin_evaluation(&running, session);
    *value = shown_value(expr, &running.evaluation);
    expr_free(expr);
    return end_evaluation(&running, error);
}

bool session_evaluate(Session *session, const char **cursor, ShownValue *value, Text *error) {
    Expr *const expr = expr_parse(cursor, session_context(session, FOR_COMMAND), error);
    return expr && evaluate(session, expr, value, error);
}

/* Each part is read only once the one before has been done, since that may have set its variables. */
bool session_evaluate_all(Session *session, const char *text, ShownValue *value, Text *error) {
    do {
        Expr *const expr = expr_parse(&text, session_context(session, FOR_COMMAND), error);
        if (expr && *text && *text != ',') {
            expr_free(expr);
            return fail_with(error, "Did not expect '%.40s'.", text);
        }
        if (!expr || !evaluate(session, expr, value, error))
            return false;
    } while (*text++ == ',');
    return true;
}

/* Frees the expression, which may be null. */
static bool inspect(const Session *session, Expr *expr, ShownValue *value, Text *error) {
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_in(session);
    *value = shown_value(expr, &evaluation);
    expr_free(expr);
    return succeeded(&evaluation, error);
}

bool session_inspect(const Session *session, const char *text, ShownValue *value, Text *error) {
    return inspect(session, session_parse_all(session, text, error), value, error);
}

bool session_inspect_on_line(Session *session, FileLine line, const char *text, ShownValue *value,
                             Text *error) {
    ExprContext context = session_context(session, FOR_DISPLAY);
    context.scope = session_scope_on_line(session, line);
    return inspect(session, expr_parse_all(text, context, error), value, error);
}

/* Frees the expression, which may be null. */
static bool test(const Session *session, Expr *expr, Assertion *assertion, Text *error) {
    if (!expr)
        return false;
    Evaluation evaluation = evaluation_in(session);
    *assertion = (Assertion){.holds = expr_value(expr, &evaluation), .compares = expr_is_comparison(expr)};
    if (assertion->compares) {
        assertion->left = expr_value(expr->parts[0], &evaluation);
        assertion->right = expr_value(expr->parts[1], &evaluation);
    }
    expr_free(expr);
    return succeeded(&evaluation, error);
}

bool session_assert(const Session *session, const char *text, Assertion *assertion, Text *error) {
    return test(session, session_parse_all(session, text, error), assertion, error);
}

bool session_retest(const Session *session, const SourceAssert *assert, Assertion *assertion, Text *error) {
    const ExprContext context = {.scope = global_scope(session_program(session)), .was_accepted = true};
    return test(session, expr_parse_all(assert->closed, context, error), assertion, error);
}

bool session_printf(Session *session, const char *text, Text *out, Text *error) {
    Format *const format = format_parse(text, session_context(session, FOR_COMMAND), error);
    if (!format)
        return false;
    SessionEvaluation running;
    begin_evaluation(&running, session);
    format_print(format, &running.evaluation, out);
    format_free(format);
    return end_evaluation(&running, error);
}

const KeptValues *session_kept_values(const Session *session) {
    return session->kept;
}

size_t session_keep_printed(Session *session, const ShownValue *value) {
    const size_t length = (size_t)value->length;
    PUSH(session->kept->printed,
         (PrintedValue){value->number, value->length,
                        length ? memcpy(xcalloc(length, 1), value->cells, length) : NULL});
    return session->kept->printed.count;
}

bool session_keep_named(Session *session, const char *name, int64_t value, Text *error) {
    const int index = kept_declare(session->kept, name);
    if (index == NOT_KEPT)
        return fail_with(error, "There may be at most %d variables.", MAX_KEPT_VALUES);
    session->kept->named.items[index].value = value;
    session->kept->named.items[index].is_set = true;
    return true;
}
