#include "expr/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "expr/nodes.h"

#define refuse_name(error, ...) (text_set((error), __VA_ARGS__), (Expr *)NULL)

static Expr *operand_expr(Operand operand) {
    if (operand.kind == OPERAND_CONSTANT)
        return leaf(NODE_NUMBER, operand.value);
    if (operand.kind == OPERAND_PC)
        return leaf(NODE_TERM, TERM_PC);
    if (operand.kind != OPERAND_INDIRECT)
        return leaf(NODE_CELL, operand_cell(operand, NULL));
    Expr *const memory = leaf(NODE_MEMORY, 0);
    attach(memory, leaf(NODE_CELL, operand.value));
    return simplify(memory);
}

static Expr *symbol_expr(const Symbol *symbol) {
    Expr *const expr = symbol->is_label ? leaf(NODE_NUMBER, symbol->address) : operand_expr(symbol->value);
    expr->source_value -= symbol->is_negative ? 256 : 0;
    expr->length = symbol->length;
    expr->uses.names = true;
    return expr;
}

static Operand argument_operand(const Argument *argument) {
    return (Operand){(uint8_t)argument->kind, (uint8_t)argument->number};
}

static Expr *argument_expr(const Argument *argument, Text *error) {
    if (!argument->has_value)
        return refuse_name(error, "'%s' stands for '%.40s', which is no value.", argument->name,
                           argument->text);
    Expr *const expr = fits_byte(argument->number) ? operand_expr(argument_operand(argument))
                                                   : leaf(NODE_NUMBER, argument->number);
    if (expr->kind == NODE_NUMBER)
        expr->source_value = argument->number;
    expr->uses.names = true;
    return expr;
}

Expr *named_number(const char *text) {
    int64_t number = 0;
    const bool negative = *text == '-';
    if (!negative && *text != '+')
        return NULL;
    if (!parse_number(text + 1, 0, negative ? -INT8_MIN : UINT8_MAX, &number))
        return NULL;
    const Argument argument = {
        .has_value = true, .kind = OPERAND_CONSTANT, .number = negative ? -number : number};
    return argument_expr(&argument, NULL);
}

static Expr *refuse_unknown(const Program *program, const char *name, Text *error) {
    Text hint = {0};
    program_suggest(&hint, program, name, false);
    text_set(error, "There is no '%s' %s %s.%s", name,
             is_hidden_somewhere(program, name) ? "at this place in" : "in", program->source->name,
             text_string(&hint));
    text_free(&hint);
    return NULL;
}

Expr *name_value(Scope scope, const char *name, Resolution found, Text *error) {
    const char *const bare = bare_name(unprefixed_name(name));
    switch (found.kind) {
    case RESOLVED_SYMBOL: return symbol_expr(found.symbol);
    case RESOLVED_BUILTIN: return operand_expr(found.builtin);
    case RESOLVED_ARGUMENT: return argument_expr(found.argument, error);
    case RESOLVED_AMBIGUOUS:
        return refuse_name(
            error, "'%s' is both a definition and a label; write %%%s for the one, or @%s for the other.",
            name, bare, bare);
    default: return refuse_unknown(scope.program, name, error);
    }
}

bool format_qualified_name(Text *out, const Program *program, const char *name, Resolution found) {
    const bool is_local = found.argument || (found.symbol && symbol_is_local(found.symbol));
    if (!is_local && !is_hidden_somewhere(program, name))
        return false;
    if (found.symbol)
        format_qualified_symbol(out, program, found.symbol);
    else if (!found.argument)
        text_printf(out, GLOBAL_PREFIX "%s", name);
    else if (found.argument->number < 0 && fits_byte(found.argument->number))
        text_printf(out, "'%" PRId64 "'", found.argument->number);
    else if (fits_byte(found.argument->number))
        format_qualified_operand(out, program, argument_operand(found.argument));
    else
        text_printf(out, "(%" PRId64 ")", found.argument->number);
    return true;
}

/* A stop or a display is evaluated later, again and again. */
static bool is_evaluated_later(const ExprContext *context) {
    return context->occasion == FOR_DISPLAY || context->occasion == FOR_STOP;
}

/* `$`, `$3`, and `$$` or `$$2`, which count back. */
static Expr *printed_value(const ExprContext *context, const char *name, Text *error) {
    const KeptValues *const kept = context->kept;
    const bool back = *name == '$';
    int64_t index = back;
    if (!kept || is_evaluated_later(context))
        return refuse_name(
            error, "A stop or a display cannot use $%s; keep it first, as in 'set $old = $%s'.", name, name);
    const int64_t count = (int64_t)kept->printed.count;
    const bool valid = !name[back] || parse_number(name + back, 0, INT32_MAX, &index);
    if (back || index == 0)
        index = count - index;
    if (!valid || index < 1 || index > count)
        return refuse_name(error, "There is no $%s; see 'help expressions'.", name);
    const PrintedValue *const printed = &kept->printed.items[index - 1];
    Expr *const expr = leaf(NODE_NUMBER, printed->number);
    expr->cells = printed->cells;
    expr->length = printed->length;
    return expr;
}

/* As in gdb, a stop or a display may name a variable that is set later. A new variable with one of the
 * program's names is most likely a mistake. */
static Expr *convenience_variable(const ExprContext *context, const char *name, bool is_assigned,
                                  Text *error) {
    KeptValues *const kept = context->kept;
    const int known = kept ? kept_find(kept, name) : NOT_KEPT;
    const bool is_set = known != NOT_KEPT && kept->named.items[known].is_set;
    const Resolution own = scope_resolve_quoted(context->scope, name);
    if (!is_set && !own.argument && (own.symbol || own.kind == RESOLVED_AMBIGUOUS))
        return refuse_name(error, "A $ is always the debugger's; write the program's name as %%%s.", name);
    if (!kept || strchr(name, '.') || !(is_set || is_assigned || is_evaluated_later(context)))
        return refuse_name(error, "There is no $%s; see 'help expressions'.", name);
    const int index = kept_declare(kept, name);
    if (index == NOT_KEPT)
        return refuse_name(error, "There may be at most %d variables.", MAX_KEPT_VALUES);
    Expr *const expr = leaf(NODE_CONVENIENCE, index);
    expr->kept = kept;
    expr->uses.unset = !is_set && !is_assigned;
    return expr;
}

Expr *kept_value(const ExprContext *context, const char *name, bool is_assigned, Text *error) {
    const KeptValues *const kept = context->kept;
    if (!*name || *name == '$' || isdigit((unsigned char)*name))
        return printed_value(context, name, error);
    if (kept && kept->last_stop && strcasecmp(name, "bpnum") == 0 && !is_evaluated_later(context) &&
        kept_find(kept, name) == NOT_KEPT && !is_assigned)
        return leaf(NODE_NUMBER, kept->last_stop);
    return convenience_variable(context, name, is_assigned, error);
}
