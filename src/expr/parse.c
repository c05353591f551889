#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "asm/vocabulary.h"
#include "expr/expr.h"

typedef struct {
    const char *cursor;
    Scope scope;
    Text *error;
    bool failed;
    int nesting;
    Text *qualified; /* may be null; it has the text up to: */
    const char *copied;
    bool in_argument; /* whose own names are no parameters */
    const char *word; /* where the latest began */
} Parser;

void expr_free(Expr *expr) {
    for (size_t i = 0; expr && i < COUNT(expr->parts); i++)
        expr_free(expr->parts[i]);
    free(expr);
}

/* Only the first error is kept. Parsing then winds down, with null for whatever is missing. */
__attribute__((format(printf, 2, 3))) static Expr *complain(Parser *parser, const char *format, ...) {
    if (!parser->failed) {
        va_list arguments;
        va_start(arguments, format);
        text_clear(parser->error);
        text_vprintf(parser->error, format, arguments);
        va_end(arguments);
    }
    parser->failed = true;
    return NULL;
}

static Expr *expected(Parser *parser, const char *what) {
    if (!*parser->cursor)
        return complain(parser, "Expected %s at the end of the expression.", what);
    return complain(parser, "Expected %s before '%.40s'.", what, parser->cursor);
}

static Expr *too_deep(Parser *parser) {
    return complain(parser, "An expression may be at most %d levels deep.", MAX_EXPRESSION_DEPTH);
}

static Expr *leaf(NodeKind kind, int64_t value) {
    Expr *const expr = xcalloc(1, sizeof *expr);
    *expr = (Expr){.kind = kind, .value = value};
    if (kind == NODE_CELL)
        expr->uses = (Uses){.cells = set_of((int)value), .ghost = true};
    if (kind == NODE_TERM)
        expr->uses = (Uses){
            .ghost = terms[value].owner != OF_GAME, .run = terms[value].owner == OF_RUN, .world = true};
    return expr;
}

static void join_uses(Uses *uses, const Uses *more) {
    set_join(&uses->cells, &more->cells);
    uses->any_memory |= more->any_memory;
    uses->ghost |= more->ghost;
    uses->run |= more->run;
    uses->world |= more->world;
    uses->names |= more->names;
}

static Expr *replace(Expr *old, Expr *fresh) {
    fresh->uses.names = old->uses.names;
    expr_free(old);
    return fresh;
}

/* Constants are worked out now, so that `[TABLE + 2]` is a plain cell to watch. */
static Expr *simplify(Expr *expr) {
    if (expr->uses.ghost || expr->uses.world)
        return expr;
    Evaluation evaluation = {0};
    const int64_t value = expr_value(expr->kind == NODE_MEMORY ? expr->parts[0] : expr, &evaluation);
    if (expr->kind != NODE_MEMORY)
        return evaluation.error ? expr : replace(expr, leaf(NODE_NUMBER, value));
    return evaluation.error || value < 0 || value > 255 ? expr
                                                        : replace(expr, leaf(NODE_CELL, CELL_MEMORY + value));
}

static Expr *join(Parser *parser, Expr *expr, Expr *first, Expr *second, Expr *third) {
    Expr *const parts[] = {first, second, third};
    for (size_t i = 0; i < COUNT(parts); i++) {
        expr->parts[i] = parts[i];
        if (!parts[i])
            continue;
        expr->depth = MAX(expr->depth, parts[i]->depth + 1);
        join_uses(&expr->uses, &parts[i]->uses);
    }
    if (expr->depth > MAX_EXPRESSION_DEPTH)
        too_deep(parser);
    if (parser->failed) {
        expr_free(expr);
        return NULL;
    }
    expr = simplify(expr);
    if (expr->kind == NODE_MEMORY)
        expr->uses.any_memory = expr->uses.ghost = true;
    return expr;
}

static Expr *node(Parser *parser, NodeKind kind, Expr *first, Expr *second) {
    return join(parser, leaf(kind, 0), first, second, NULL);
}

static Expr *operation(Parser *parser, Operator sign, Expr *left, Expr *right) {
    const NodeKind lazy = sign == OPERATOR_AND ? NODE_AND : NODE_OR;
    return join(parser, leaf(sign == OPERATOR_AND || sign == OPERATOR_OR ? lazy : NODE_OPERATOR, sign), left,
                right, NULL);
}

static bool accept(Parser *parser, const char *sign) {
    parser->cursor = skip_spaces(parser->cursor);
    if (parser->failed || strncmp(parser->cursor, sign, strlen(sign)) != 0)
        return false;
    parser->cursor += strlen(sign);
    return true;
}

static Expr *parse_choice(Parser *parser);

static Expr *parse_until(Parser *parser, const char *sign) {
    Expr *const inner = parse_choice(parser);
    if (!accept(parser, sign))
        expected(parser, (const char[]){'\'', *sign, '\'', '\0'});
    return inner;
}

static Expr *from_operand(Parser *parser, Operand operand) {
    switch (operand.kind) {
    case OPERAND_CONSTANT: return leaf(NODE_NUMBER, operand.value);
    case OPERAND_PC: return leaf(NODE_TERM, TERM_PC);
    case OPERAND_INDIRECT: return node(parser, NODE_MEMORY, leaf(NODE_CELL, operand.value), NULL);
    default: return leaf(NODE_CELL, operand_cell(operand, NULL));
    }
}

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static void qualify(Parser *parser, const Symbol *symbol) {
    const char *const quote =
        strpbrk(symbol->spelling, "-<>!$") || isdigit((unsigned char)*symbol->spelling) ? "'" : "";
    text_printf(parser->qualified, "%.*s%s%s%s", (int)(parser->word - parser->copied), parser->copied, quote,
                symbol->spelling, quote);
    parser->copied = parser->cursor;
}

static Expr *element_of(Parser *parser, const Symbol *array) {
    Expr *const index = parse_until(parser, "]");
    if (index && index->kind == NODE_NUMBER && (index->value < 0 || index->value >= MAX(array->length, 1)))
        complain(parser, "Index %" PRId64 " is outside %s, which has %d cell%s.", index->value,
                 array->spelling, MAX(array->length, 1), plural((uint64_t)MAX(array->length, 1)));
    return node(parser, NODE_MEMORY,
                operation(parser, OPERATOR_ADD, leaf(NODE_NUMBER, array->value.value), index), NULL);
}

static Expr *from_symbol(Parser *parser, const Symbol *symbol) {
    if (parser->qualified && symbol_is_local(symbol))
        qualify(parser, symbol);
    const bool indexed = (symbol->length || symbol->kind == SYMBOL_VARIABLE) && accept(parser, "[");
    Expr *expr = NULL;
    if (indexed)
        expr = element_of(parser, symbol);
    else
        expr = symbol->is_label ? leaf(NODE_NUMBER, symbol->address) : from_operand(parser, symbol->value);
    if (expr) {
        expr->uses.names = true;
        expr->length = indexed ? 0 : symbol->length;
    }
    return expr;
}

static Expr *from_argument(Parser *parser, const Argument *argument) {
    Text qualified = {0};
    Parser inner = {argument->text,           parser->scope,      parser->error, .qualified = &qualified,
                    .copied = argument->text, .in_argument = true};
    Expr *const expr = parse_choice(&inner);
    parser->failed |= inner.failed;
    if (*skip_spaces(inner.cursor))
        complain(parser, "'%s' stands for '%.40s', which is no value here.", argument->name, argument->text);
    if (parser->qualified) {
        text_add(&qualified, inner.copied);
        text_printf(parser->qualified,
                    strpbrk(text_string(&qualified), " +-*/&|^<>=?") ? "%.*s(%s)" : "%.*s%s",
                    (int)(parser->word - parser->copied), parser->copied, text_string(&qualified));
        parser->copied = parser->cursor;
    }
    text_free(&qualified);
    if (expr)
        expr->uses.names = true;
    return expr;
}

static Expr *from_name(Parser *parser, const char *name) {
    const Scope scope = parser->scope;
    const Argument *const argument =
        parser->in_argument ? NULL : program_argument(scope.program, name, scope.address);
    if (argument)
        return from_argument(parser, argument);
    const Symbol *const symbol = program_lookup(scope.program, name, scope.address);
    if (program_doubts(scope.program, name, scope.address))
        return complain(
            parser, "'%s' is both a definition and a label; write %%%s for the one, or @%s for the other.",
            name, bare_name(name), bare_name(name));
    if (symbol &&
        (symbol_is_seen(scope.program, symbol, scope.address) || builtin_constant(token_of(name)) < 0))
        return from_symbol(parser, symbol);
    if (builtin_constant(token_of(name)) >= 0)
        return leaf(NODE_NUMBER, builtin_constant(token_of(name)));
    Text hint = {0};
    program_suggest(&hint, scope.program, name, false);
    complain(parser, "There is no '%s' %s %s.%s", name,
             strstr(text_string(&hint), " or ") ? "at this place in" : "in", scope.program->source->name,
             text_string(&hint));
    text_free(&hint);
    return NULL;
}

static Expr *from_word(Parser *parser, const char *word) {
    Operand operand;
    if (!isdigit((unsigned char)*word))
        return token_literal(token_of(word), &operand) ? from_operand(parser, operand)
                                                       : from_name(parser, word);
    const bool binary = strncasecmp(word, "0b", 2) == 0 && word[2];
    char *end = NULL;
    errno = 0;
    const uintmax_t value = binary ? strtoumax(word + 2, &end, 2) : strtoumax(word, &end, 0);
    if (*end && !word[strspn(word, "0123456789")])
        return complain(parser, "Invalid number %.40s: one that begins with 0 is octal.", word);
    if (*end)
        return from_name(parser, word);
    return errno ? complain(parser, "The number %.40s does not fit in 64 bits.", word)
                 : leaf(NODE_NUMBER, (int64_t)value);
}

static Expr *from_kept(Parser *parser, const char *name) {
    const KeptValues *const kept = parser->scope.kept;
    int64_t index = kept ? (int64_t)kept->printed.count : 0;
    if (index && (!*name || parse_number(name, 1, index, &index)))
        return leaf(NODE_NUMBER, kept->printed.items[index - 1]);
    if (kept && kept_value_named(kept, name))
        return leaf(NODE_NUMBER, kept_value_named(kept, name)->value);
    if (program_lookup(parser->scope.program, name, parser->scope.address))
        return complain(parser, "A $ is always the debugger's; write the program's name as %%%s.", name);
    return complain(parser, "There is no $%s%s; see 'help expressions'.", name,
                    kept ? "" : " that a stop or a display can use");
}

static Expr *from_dollar(Parser *parser, const char *name) {
    const Term term = term_named(name);
    if (term == TERM_COUNT)
        return from_kept(parser, name);
    if (term != TERM_SQUARE)
        return leaf(NODE_TERM, term);
    if (!accept(parser, "("))
        return expected(parser, "'('");
    Expr *const x = parse_until(parser, ",");
    return join(parser, leaf(NODE_TERM, term), x, parse_until(parser, ")"), NULL);
}

static Expr *parse_word(Parser *parser) {
    const char *const start = parser->cursor;
    const bool quoted = *start == '\'';
    size_t length = quoted ? strcspn(start + 1, "'") : (size_t)is_sigil(*start);
    while (!quoted &&
           (is_in_word(start[length]) || (length && start[length] == '.' && is_in_word(start[length + 1]))))
        length++;
    if (quoted && !start[1 + length])
        return complain(parser, "A quoted name needs a closing quote.");
    if (length == 0)
        return expected(parser, "a value");
    parser->cursor += length + (quoted ? 2 : 0);
    char *const word = xstrndup(start + quoted, length);
    Expr *expr = NULL;
    parser->word = start;
    if (quoted)
        expr = from_name(parser, word);
    else
        expr = *word == '$' ? from_dollar(parser, word + 1) : from_word(parser, word);
    free(word);
    return expr;
}

static Expr *address_of(Parser *parser, Expr *expr) {
    if (!expr || (expr->kind == NODE_NUMBER && expr->uses.names))
        return expr;
    if (expr->kind == NODE_CELL && expr->value >= CELL_MEMORY)
        return replace(expr, leaf(NODE_NUMBER, expr->value - CELL_MEMORY));
    if (expr->kind != NODE_MEMORY) {
        expr_free(expr);
        return complain(parser, "Only memory has an address.");
    }
    Expr *const address = expr->parts[0];
    expr->parts[0] = NULL;
    return replace(expr, address);
}

static Expr *parse_unary(Parser *parser);

static Expr *parse_operand(Parser *parser) {
    if (accept(parser, "("))
        return parse_until(parser, ")");
    if (accept(parser, "["))
        return node(parser, NODE_MEMORY, parse_until(parser, "]"), NULL);
    if (accept(parser, "!"))
        return node(parser, NODE_NOT, parse_unary(parser), NULL);
    if (accept(parser, "~"))
        return node(parser, NODE_COMPLEMENT, parse_unary(parser), NULL);
    if (accept(parser, "-"))
        return operation(parser, OPERATOR_SUBTRACT, leaf(NODE_NUMBER, 0), parse_unary(parser));
    if (accept(parser, "&"))
        return address_of(parser, parse_unary(parser));
    return accept(parser, "+") ? parse_unary(parser) : parse_word(parser);
}

static Expr *nested(Parser *parser, Expr *(*parse)(Parser *)) {
    if (parser->failed || parser->nesting == MAX_EXPRESSION_DEPTH)
        return too_deep(parser);
    parser->nesting++;
    Expr *const expr = parse(parser);
    parser->nesting--;
    return expr;
}

static Expr *parse_unary(Parser *parser) {
    return nested(parser, parse_operand);
}

static Expr *parse_binary(Parser *parser, int weakest) {
    Expr *left = parse_unary(parser);
    for (;;) {
        const Operator sign = parser->failed ? NO_OPERATOR : operator_at(skip_spaces(parser->cursor));
        if (operators[sign].precedence < weakest || !accept(parser, operators[sign].sign))
            return left;
        left = operation(parser, sign, left, parse_binary(parser, operators[sign].precedence + 1));
    }
}

static Expr *parse_middle(Parser *parser) {
    return parse_until(parser, ":");
}

static Expr *parse_choice(Parser *parser) {
    Expr *const test = parse_binary(parser, 1);
    if (!accept(parser, "?"))
        return test;
    Expr *const then = nested(parser, parse_middle);
    return join(parser, leaf(NODE_CHOICE, 0), test, then, nested(parser, parse_choice));
}

Expr *expr_parse(const char **cursor, Scope scope, Text *error) {
    Parser parser = {*cursor, scope, error, false, 0};
    Expr *const expr = parse_choice(&parser);
    *cursor = skip_spaces(parser.cursor);
    if (!parser.failed && expr->length) {
        expr->kind = NODE_ARRAY;
        expr->uses.cells = set_range((int)expr->value, (int)expr->value + expr->length - 1);
    }
    if (!parser.failed)
        return expr;
    expr_free(expr);
    return NULL;
}

Expr *expr_negate(Expr *expr) {
    Expr *const negation = leaf(NODE_NOT, 0);
    negation->parts[0] = expr;
    negation->uses = expr->uses;
    return negation;
}

Expr *expr_at_address(int address, Expr *there, Expr *elsewhere) {
    Parser parser = {0};
    Expr *const test =
        operation(&parser, OPERATOR_EQUAL, leaf(NODE_TERM, TERM_PC), leaf(NODE_NUMBER, address));
    Expr *const choice = leaf(NODE_CHOICE, 0);
    Expr *const parts[] = {test, there, elsewhere};
    for (size_t i = 0; i < COUNT(parts); i++) {
        choice->parts[i] = parts[i];
        join_uses(&choice->uses, &parts[i]->uses);
    }
    return choice;
}

char *expr_qualify(const char *text, Scope scope) {
    Text qualified = {0};
    Text ignored = {0};
    Parser parser = {text, scope, &ignored, .qualified = &qualified, .copied = text};
    expr_free(parse_choice(&parser));
    text_add(&qualified, parser.copied);
    text_free(&ignored);
    return text_take(&qualified);
}

Expr *expr_parse_all(const char *text, Scope scope, Text *error) {
    Expr *const expr = expr_parse(&text, scope, error);
    if (!expr || !*text)
        return expr;
    expr_free(expr);
    if (*text == '=')
        text_set(error, "To compare, use ==. To change a value, use 'set var'.");
    else
        text_set(error, "Expected an operator before '%.40s'.", text);
    return NULL;
}
