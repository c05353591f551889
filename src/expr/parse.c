/* A recursive-descent parser for the debugger's expressions.
 *
 * Users copy conditions from a ghost's source, where the same text can mean something else: the assembler
 * compares bytes, keeps the sign of a name, and reads 010 as ten. So each number also carries its
 * `source_value`, which is what the assembler would make of it. Where the two differ, the parser takes the
 * only one that makes sense, or refuses the expression. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "expr/names.h"
#include "expr/nodes.h"

typedef struct {
    const char *cursor;
    ExprContext context;
    Text *error;
    bool failed;
    int nesting;
    Text *qualified;    /* for expr_qualify(), and otherwise null */
    const char *copied; /* how far the text has been copied to that */
} ExprParser;

/* Only the first error is kept. Parsing then winds down, with null for whatever is missing. */
__attribute__((format(printf, 2, 3))) static Expr *complain(ExprParser *parser, const char *format, ...) {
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

static Expr *expected(ExprParser *parser, const char *what) {
    if (!*parser->cursor)
        return complain(parser, "Expected %s at the end of the expression.", what);
    return complain(parser, "Expected %s before '%.40s'.", what, parser->cursor);
}

static Expr *too_deep(ExprParser *parser) {
    return complain(parser, "An expression may be at most %d levels deep.", MAX_EXPRESSION_DEPTH);
}

/* Gives a node its parts, any of which may be null. After an error, frees it and returns null. */
static Expr *join(ExprParser *parser, Expr *expr, Expr *first, Expr *second, Expr *third) {
    Expr *const parts[] = {first, second, third};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (parts[i])
            attach(expr, parts[i]);
    if (expr->depth > MAX_EXPRESSION_DEPTH)
        too_deep(parser);
    if (!parser->failed)
        return simplify(expr);
    expr_free(expr);
    return NULL;
}

static Expr *node(ExprParser *parser, NodeKind kind, Expr *first, Expr *second) {
    return join(parser, leaf(kind, 0), first, second, NULL);
}

static bool is_cell(const Expr *expr) {
    return expr->kind == NODE_CELL || expr->kind == NODE_MEMORY;
}

/* For a comparison with a number that is not the source's byte. An equality that could never hold, such as `a
 * == -1`, takes that byte. Any other comparison with a cell may be meant either way, and is refused. */
static void agree_with_source(ExprParser *parser, Operator sign, Expr *number, const Expr *other) {
    const uint8_t byte = (uint8_t)number->source_value;
    if (number->kind != NODE_NUMBER || !fits_byte(number->source_value) || number->value == byte)
        return;
    const bool is_equality = sign == OPERATOR_EQUAL || sign == OPERATOR_UNEQUAL;
    const bool is_of_names = other->kind == NODE_NUMBER && (other->uses.names || number->uses.names);
    if (is_equality && number->value != (uint8_t)number->value && (is_cell(other) || is_of_names))
        number->value = byte;
    else if (is_cell(other) && !parser->context.was_accepted)
        complain(parser,
                 "A cell holds 0 to 255. This compares it with %" PRId64
                 ", where an instruction would have %d; write the one that you mean as a plain byte.",
                 number->value, byte);
}

static bool is_sign_test(const Expr *number) {
    return !number->uses.names && (number->value == INT8_MAX || number->value == INT8_MAX + 1);
}

/* Like the assembler, refuses a comparison that a negative name's sign would reverse, unless it is the usual
 * test of that sign. */
static void check_order(ExprParser *parser, Operator sign, const Expr *left, const Expr *right) {
    const char *unused = NULL;
    if (left->kind == NODE_NUMBER && right->kind == NODE_NUMBER && (left->uses.names || right->uses.names) &&
        sign != OPERATOR_EQUAL && sign != OPERATOR_UNEQUAL && !is_sign_test(left) && !is_sign_test(right) &&
        !parser->context.was_accepted &&
        operator_apply(sign, left->value, right->value, &unused) !=
            operator_apply(sign, left->source_value, right->source_value, &unused))
        complain(parser, "A negative name is a byte here, which reverses this order. Write (x & 255) for the "
                         "byte, or x > 127 to test the sign.");
}

/* An address or an index that is out of range takes its source value. If both values are in range and differ,
 * it is refused. */
static Expr *agree_as_index(ExprParser *parser, Expr *index) {
    if (!index || index->kind != NODE_NUMBER || index->source_value < 0 || index->source_value > UINT8_MAX ||
        index->value == index->source_value)
        return index;
    if (index->value != (uint8_t)index->value)
        index->value = index->source_value;
    else if (!parser->context.was_accepted)
        complain(parser,
                 "This index is %" PRId64 " here, but %" PRId64
                 " in a source; write the one that you mean as a plain number.",
                 index->value, index->source_value);
    return index;
}

static Expr *operation(ExprParser *parser, Operator sign, Expr *left, Expr *right) {
    NodeKind kind = NODE_OPERATOR;
    if (sign == OPERATOR_AND)
        kind = NODE_AND;
    else if (sign == OPERATOR_OR)
        kind = NODE_OR;
    if (operators[sign].compares && left && right) {
        check_order(parser, sign, left, right);
        agree_with_source(parser, sign, left, right);
        agree_with_source(parser, sign, right, left);
    }
    return join(parser, leaf(kind, sign), left, right, NULL);
}

static bool accept(ExprParser *parser, const char *sign) {
    parser->cursor = skip_spaces(parser->cursor);
    if (parser->failed || strncmp(parser->cursor, sign, strlen(sign)) != 0)
        return false;
    parser->cursor += strlen(sign);
    return true;
}

static Expr *parse_whole(ExprParser *parser);

static Expr *parse_until(ExprParser *parser, const char *sign) {
    Expr *const inner = parse_whole(parser);
    if (!accept(parser, sign))
        expected(parser, (const char[]){'\'', *sign, '\'', '\0'});
    return inner;
}

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static Expr *element_of(ExprParser *parser, const Symbol *array) {
    Expr *const index = agree_as_index(parser, parse_until(parser, "]"));
    if (index && index->kind == NODE_NUMBER && (index->value < 0 || index->value >= MAX(array->length, 1)))
        complain(parser, "Index %" PRId64 " is outside %s, which has %d cell%s.", index->value,
                 array->spelling, MAX(array->length, 1), plural((uint64_t)MAX(array->length, 1)));
    return node(parser, NODE_MEMORY,
                operation(parser, OPERATOR_ADD, leaf(NODE_NUMBER, array->value.value), index), NULL);
}

/* To the assembler `best-x` is one name, and here it is a subtraction. Complains if the program has the
 * name. */
static bool begins_longer_name(ExprParser *parser, const char *start) {
    const Token whole = lex_as(start, LEX_OPERAND);
    if (parser->context.was_accepted || whole.kind != TOKEN_WORD || start + whole.length <= parser->cursor)
        return false;
    char *const name = xstrndup(start, (size_t)whole.length);
    const bool exists = scope_resolve(parser->context.scope, name).kind != RESOLVED_NOTHING;
    if (exists)
        complain(parser, "Write '%s' in quotes for the program's name, or put spaces round the operator.",
                 name);
    free(name);
    return exists;
}

/* The name was written from `start` to the cursor. */
static Expr *from_name(ExprParser *parser, const char *name, const char *start) {
    const Scope scope = parser->context.scope;
    const Resolution found = *start == '\'' ? scope_resolve_quoted(scope, name) : scope_resolve(scope, name);
    Expr *const expr =
        begins_longer_name(parser, start) ? NULL : name_value(scope, name, found, parser->error);
    parser->failed |= !expr;
    if (expr && parser->qualified) {
        text_append(parser->qualified, parser->copied, (size_t)(start - parser->copied));
        parser->copied =
            format_qualified_name(parser->qualified, scope.program, name, found) ? parser->cursor : start;
    }
    const Symbol *const symbol = found.symbol;
    if (!symbol || !(symbol->length || symbol->kind == SYMBOL_VARIABLE) || !accept(parser, "["))
        return expr;
    expr_free(expr);
    Expr *const element = element_of(parser, symbol);
    if (element)
        element->uses.names = true;
    return element;
}

/* The node for `abs(`, `min(` or `max(`, or else NODE_NUMBER. Without the bracket the word is a plain
 * name. */
static NodeKind function_named(const ExprParser *parser, const char *word) {
    if (*skip_spaces(parser->cursor) != '(')
        return NODE_NUMBER;
    if (strcasecmp(word, "abs") == 0)
        return NODE_ABS;
    if (strcasecmp(word, "min") == 0)
        return NODE_MIN;
    return strcasecmp(word, "max") == 0 ? NODE_MAX : NODE_NUMBER;
}

static Expr *from_function(ExprParser *parser, NodeKind kind) {
    accept(parser, "(");
    if (kind == NODE_ABS)
        return node(parser, kind, parse_until(parser, ")"), NULL);
    Expr *expr = parse_until(parser, ",");
    do
        expr = node(parser, kind, expr, parse_whole(parser));
    while (accept(parser, ","));
    if (!accept(parser, ")"))
        expected(parser, "')'");
    return expr;
}

/* A name may begin with a digit too. */
static Expr *from_word(ExprParser *parser, const char *word, const char *start) {
    if (!isdigit((unsigned char)*word))
        return from_name(parser, word, start);
    const bool binary = strncasecmp(word, "0b", 2) == 0 && word[2];
    char *end = NULL;
    errno = 0;
    const uintmax_t value = binary ? strtoumax(word + 2, &end, 2) : strtoumax(word, &end, 0);
    if (*end && !word[strspn(word, "0123456789")])
        return complain(parser, "Invalid number %.40s: one that begins with 0 is octal.", word);
    if (*end)
        return from_name(parser, word, start);
    if (errno)
        return complain(parser, "The number %.40s does not fit in 64 bits.", word);
    Expr *const number = leaf(NODE_NUMBER, (int64_t)value);
    if (!binary)
        token_number(token_of(word), &number->source_value);
    return number;
}

/* Returns the length of `=`, `+=` or the like at the cursor, or 0. */
static size_t assignment_at(const char *cursor, Operator *sign) {
    *sign = operator_at(cursor);
    if (*sign == NO_OPERATOR)
        return *cursor == '=';
    const size_t length = strlen(operators[*sign].sign);
    if (operators[*sign].compares || *sign == OPERATOR_AND || *sign == OPERATOR_OR)
        return 0;
    return cursor[length] == '=' ? length + 1 : 0;
}

static Expr *from_term(ExprParser *parser, Term term) {
    const TermInfo *const info = &terms[term];
    Expr *const expr = leaf(NODE_TERM, term);
    if (!info->arguments || (info->owner == OF_GHOST && *parser->cursor != '('))
        return expr;
    if (!accept(parser, "("))
        expected(parser, "'('");
    expr->uses.ghost = false;
    for (int i = 0; i < info->arguments; i++) {
        Expr *const argument = parse_until(parser, i + 1 < info->arguments ? "," : ")");
        if (argument)
            attach(expr, argument);
    }
    return join(parser, expr, NULL, NULL, NULL);
}

static Expr *from_dollar(ExprParser *parser, const char *name) {
    if (term_named(name) != TERM_COUNT)
        return from_term(parser, term_named(name));
    Operator sign = NO_OPERATOR;
    const bool is_assigned = assignment_at(skip_spaces(parser->cursor), &sign) && sign == NO_OPERATOR;
    Expr *const expr = kept_value(&parser->context, name, is_assigned, parser->error);
    parser->failed |= !expr;
    return expr;
}

static Expr *from_quoted(ExprParser *parser, const char *word, const char *start) {
    Expr *const number = named_number(word);
    return number ? number : from_name(parser, word, start);
}

/* The length of a number or an unquoted name, with its prefix: `::%n`, `look.n`, `\p`, `$$2`. */
static size_t word_length(const char *start) {
    const char *end = unprefixed_name(start);
    end += is_sigil(*end) || *end == '\\';
    end += strncmp(start, "$$", 2) == 0;
    while (is_in_word(*end) || (end > start && *end == '.' && is_in_word(end[1])))
        end++;
    return (size_t)(end - start);
}

static Expr *parse_word(ExprParser *parser) {
    const char *const start = parser->cursor;
    const bool quoted = *start == '\'';
    const size_t length = quoted ? strcspn(start + 1, "'") : word_length(start);
    if (quoted && !start[1 + length])
        return complain(parser, "A quoted name needs a closing quote.");
    if (*start == '"')
        return complain(parser, "Expected a value, not a string. Text goes in the format of 'printf'.");
    if (length == 0)
        return expected(parser, "a value");
    parser->cursor += length + (quoted ? 2 : 0);
    char *const word = xstrndup(start + quoted, length);
    Expr *expr = NULL;
    if (quoted)
        expr = from_quoted(parser, word, start);
    else if (strcmp(word, "sizeof") == 0 && *skip_spaces(parser->cursor) == '(')
        complain(parser, "Every cell is one byte, and 'ptype' gives an array's length.");
    else if (function_named(parser, word + (*word == '$')) != NODE_NUMBER)
        expr = from_function(parser, function_named(parser, word + (*word == '$')));
    else if (*word == '$')
        expr = from_dollar(parser, word + 1);
    else
        expr = from_word(parser, word, start);
    free(word);
    return expr;
}

static Expr *address_of(ExprParser *parser, Expr *expr) {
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

static Expr *assignment(ExprParser *parser, NodeKind kind, Operator sign, Expr *target, Expr *value) {
    const Occasion occasion = parser->context.occasion;
    if (target && (occasion == FOR_DISPLAY || occasion == FOR_TEST ||
                   (occasion == FOR_STOP && target->kind != NODE_CONVENIENCE)))
        complain(parser, "To compare, use ==. To change a value, use 'set var'.");
    else if (target && (target->length || target->kind == NODE_RANGE))
        complain(parser, "An array is set one cell at a time.");
    else if (target && !expr_is_lvalue(target))
        complain(parser, "Only a register, memory, a $name or part of the game can be set.");
    return join(parser, leaf(kind, sign), target, value, NULL);
}

static Expr *parse_unary(ExprParser *parser);

static Expr *parse_primary(ExprParser *parser) {
    if (accept(parser, "("))
        return parse_until(parser, ")");
    if (accept(parser, "["))
        return node(parser, NODE_MEMORY, agree_as_index(parser, parse_until(parser, "]")), NULL);
    return parse_word(parser);
}

static bool begins_operand(const char *text) {
    return is_in_word(*text) || (*text && strchr("$(['~\\", *text)) || unprefixed_name(text) != text ||
           (*text == '!' && text[1] != '=') || (*text == '%' && isalpha((unsigned char)text[1]));
}

/* In `a--1` and `a++b`, the second sign belongs to what follows. */
static Expr *parse_postfix(ExprParser *parser) {
    Expr *const expr = parse_primary(parser);
    const char *const signs = skip_spaces(parser->cursor);
    if (!expr || !expr_is_lvalue(expr) || (strncmp(signs, "++", 2) != 0 && strncmp(signs, "--", 2) != 0))
        return expr;
    const char *const next = skip_spaces(signs + 2);
    if (begins_operand(next))
        return expr;
    parser->cursor = next;
    return assignment(parser, NODE_POSTFIX, *signs == '+' ? OPERATOR_ADD : OPERATOR_SUBTRACT, expr,
                      leaf(NODE_NUMBER, 1));
}

/* Prefix ++ or --. Before something that cannot be assigned to, the two signs cancel out. */
static Expr *increment(ExprParser *parser, Operator sign) {
    Expr *const operand = parse_unary(parser);
    if (!operand || !expr_is_lvalue(operand))
        return operand;
    return assignment(parser, NODE_ASSIGN, sign, operand, leaf(NODE_NUMBER, 1));
}

static Expr *parse_operand(ExprParser *parser) {
    if (accept(parser, "++"))
        return increment(parser, OPERATOR_ADD);
    if (accept(parser, "--"))
        return increment(parser, OPERATOR_SUBTRACT);
    if (accept(parser, "*"))
        return node(parser, NODE_MEMORY, parse_unary(parser), NULL);
    if (accept(parser, "!"))
        return node(parser, NODE_NOT, parse_unary(parser), NULL);
    if (accept(parser, "~"))
        return node(parser, NODE_COMPLEMENT, parse_unary(parser), NULL);
    if (accept(parser, "-"))
        return operation(parser, OPERATOR_SUBTRACT, leaf(NODE_NUMBER, 0), parse_unary(parser));
    if (accept(parser, "&"))
        return address_of(parser, parse_unary(parser));
    return accept(parser, "+") ? parse_unary(parser) : parse_postfix(parser);
}

static Expr *nested(ExprParser *parser, Expr *(*parse)(ExprParser *)) {
    if (parser->failed || parser->nesting == MAX_EXPRESSION_DEPTH)
        return too_deep(parser);
    parser->nesting++;
    Expr *const expr = parse(parser);
    parser->nesting--;
    return expr;
}

static Expr *parse_unary(ExprParser *parser) {
    return nested(parser, parse_operand);
}

static Expr *parse_sum(ExprParser *parser);

/* FIRST@COUNT. A name that stands for an address is taken for the memory there. */
static Expr *range(ExprParser *parser, Expr *first, Expr *count) {
    if (first && first->kind == NODE_NUMBER && first->uses.names)
        first = node(parser, NODE_MEMORY, first, NULL);
    if (first && first->kind != NODE_MEMORY && (first->kind != NODE_CELL || first->value < CELL_MEMORY))
        complain(parser, "Only memory can be extended with @, as in [16]@8.");
    if (parser->failed || !first || !count || first->kind != NODE_CELL || count->kind != NODE_NUMBER)
        return node(parser, NODE_RANGE, first, count);
    if (count->value < 1 || count->value > CELL_COUNT - first->value)
        complain(parser, RANGE_ERROR);
    else
        first->length = (int)count->value;
    first->uses.names |= count->uses.names;
    expr_free(count);
    return first;
}

/* As in gdb, @ binds less tightly than a sum, and more than a shift. */
static Expr *parse_binary(ExprParser *parser, int weakest) {
    const int sums = operators[OPERATOR_ADD].precedence;
    Expr *left = parse_unary(parser);
    for (Operator sign = NO_OPERATOR; !parser->failed;) {
        if (weakest <= sums && accept(parser, "@")) {
            left = range(parser, left, nested(parser, parse_sum));
            continue;
        }
        if (assignment_at(skip_spaces(parser->cursor), &sign) || operators[sign].precedence < weakest)
            break;
        accept(parser, operators[sign].sign);
        left = operation(parser, sign, left, parse_binary(parser, operators[sign].precedence + 1));
    }
    return left;
}

static Expr *parse_sum(ExprParser *parser) {
    return parse_binary(parser, operators[OPERATOR_ADD].precedence);
}

static Expr *parse_middle(ExprParser *parser) {
    return parse_until(parser, ":");
}

static Expr *parse_choice(ExprParser *parser) {
    Expr *const test = parse_binary(parser, 1);
    if (!accept(parser, "?"))
        return test;
    Expr *const then = nested(parser, parse_middle);
    return join(parser, leaf(NODE_CHOICE, 0), test, then, nested(parser, parse_choice));
}

static Expr *parse_whole(ExprParser *parser) {
    Expr *const target = parse_choice(parser);
    Operator sign = NO_OPERATOR;
    parser->cursor = skip_spaces(parser->cursor);
    const size_t length = parser->failed ? 0 : assignment_at(parser->cursor, &sign);
    parser->cursor += length;
    return length ? assignment(parser, NODE_ASSIGN, sign, target, nested(parser, parse_whole)) : target;
}

Expr *expr_parse(const char **cursor, ExprContext context, Text *error) {
    ExprParser parser = {.cursor = *cursor, .context = context, .error = error};
    Expr *const expr = parse_whole(&parser);
    *cursor = skip_spaces(parser.cursor);
    if (!parser.failed && expr->kind == NODE_CELL && expr->length) {
        expr->kind = NODE_ARRAY;
        expr->uses.cells = set_range((int)expr->value, (int)expr->value + expr->length - 1);
    }
    if (!parser.failed)
        return expr;
    expr_free(expr);
    return NULL;
}

char *expr_qualify(const char *text, ExprContext context) {
    Text qualified = {0};
    Text ignored = {0};
    ExprParser parser = {
        .cursor = text, .context = context, .error = &ignored, .qualified = &qualified, .copied = text};
    expr_free(parse_whole(&parser));
    text_add(&qualified, parser.copied);
    text_free(&ignored);
    return text_take(&qualified);
}

Expr *expr_parse_all(const char *text, ExprContext context, Text *error) {
    Expr *const expr = expr_parse(&text, context, error);
    if (!expr || !*text)
        return expr;
    expr_free(expr);
    text_set(error, "Expected an operator before '%.40s'.", text);
    return NULL;
}
