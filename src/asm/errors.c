#include "asm/errors.h"

#include <string.h>

#include "asm/source_map.h"

bool is_reporting(const Assembly *assembly) {
    return assembly->diagnostics && !assembly->pass.muted &&
           assembly->diagnostics->errors <= MAX_ERRORS_SHOWN;
}

__attribute__((format(printf, 4, 0))) static void report_at(Assembly *assembly, Span span, int statement,
                                                            const char *format, va_list arguments) {
    Diagnostics *const diagnostics = assembly->diagnostics;
    assembly->pass.errors += !assembly->pass.muted;
    assembly->pass.last_error_shown = false;
    if (!is_reporting(assembly))
        return;
    const Place place = span_place(assembly->program, span);
    Text message = {0};
    text_vprintf(&message, format, arguments);
    /* A mistake in a macro is one error, however often the macro is used. */
    if (!diagnostics_have(diagnostics, assembly->first_diagnostic, place, message.bytes)) {
        const size_t index = diagnostics->list.count;
        report_error(diagnostics, place, "%s", message.bytes);
        assembly->pass.last_error_shown = diagnostics->list.count > index;
        if (assembly->pass.last_error_shown)
            diagnostics->list.items[index].order = statement;
        report_sites(diagnostics, assembly->program, span);
    }
    text_free(&message);
}

bool complain_at(Assembly *assembly, Span span, int statement, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(assembly, span, statement, format, arguments);
    va_end(arguments);
    return false;
}

bool complain(Assembly *assembly, const Token *token, const char *format, ...) {
    Span span = assembly->pass.span;
    span.column = token->column;
    va_list arguments;
    va_start(arguments, format);
    report_at(assembly, span, assembly->pass.statement, format, arguments);
    va_end(arguments);
    return false;
}

bool complain_expected(Assembly *assembly, const Token *token, const char *what) {
    Text found = {0};
    if (token->kind == TOKEN_END)
        text_add(&found, "the end of the line");
    else if (token->kind == TOKEN_BAD)
        describe_character(&found, token->start);
    else
        text_printf(&found, "'%.*s'", SHOWN(*token));
    if (*token->start == '#' || strncmp(token->start, "//", 2) == 0 || strncmp(token->start, "/*", 2) == 0)
        text_add(&found, "; a comment starts with ';'");
    else if (token_is(*token, "="))
        text_add(&found, "; to compare, write ==");
    else if (token->kind == TOKEN_WORD && keyword_of(*token) == KEY_IF)
        text_add(&found, "; put it on a line of its own, with its own endif");
    else if (token->kind == TOKEN_PARAMETER)
        text_add(&found, ", which is no parameter here");
    complain(assembly, token, "expected %s, but found %s", what, text_string(&found));
    text_free(&found);
    return false;
}

bool expect_end(Assembly *assembly, const Token *token) {
    return token->kind == TOKEN_END || complain_expected(assembly, token, "the end of the line");
}

void add_note(Assembly *assembly, Place place, const char *format, ...) {
    if (!assembly->pass.last_error_shown)
        return;
    va_list arguments;
    va_start(arguments, format);
    vreport(assembly->diagnostics, SEVERITY_NOTE, place, NULL, format, arguments);
    va_end(arguments);
}

void add_remark(Assembly *assembly, RemarkKind kind, const Token *token, const char *format, ...) {
    enum { MAX_REMARKS = 1000 };
    Program *const program = assembly->program;
    if (assembly->pass.muted || program->remarks.count == MAX_REMARKS)
        return;
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    Span span = assembly->pass.span;
    span.column = token->column;
    PUSH(program->remarks, (Remark){kind, span, program_keep(program, text_take(&message))});
}
