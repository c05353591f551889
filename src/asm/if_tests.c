#include "asm/if_tests.h"

#include <inttypes.h>

#include "asm/errors.h"
#include "asm/operand_parser.h"
#include "asm/phrases.h"

/* Whether it is a literal 127 or 128, as in `x > 127`, the usual test of a byte's sign. A macro's argument
 * that happens to be 127 does not count. */
static bool tests_sign(const OperandParser *parser, Subexpression side) {
    int64_t literal = 0;
    return (side.value.number == 127 || side.value.number == 128) && token_number(*side.start, &literal) &&
           side.start->site == parser->assembly->pass.span.site;
}

/* Constants are ordered as bytes, as cells are, so `-1 < 0` fails. This complains where a signed comparison
 * would give the other answer, because either may have been meant. */
static void check_signs(const OperandParser *parser, const TestNode *node, Comparison test,
                        bool holds_with_signs) {
    const Token *const start = node->sides[0].start;
    const char *unused = NULL;
    const bool holds_of_bytes =
        operator_apply(test.sign, (uint8_t)test.sides[0].number, (uint8_t)test.sides[1].number, &unused);
    if (test.sign == OPERATOR_EQUAL || test.sign == OPERATOR_UNEQUAL || holds_of_bytes == holds_with_signs ||
        tests_sign(parser, node->sides[0]) || tests_sign(parser, node->sides[1]))
        return;
    const int64_t negative = MIN(test.sides[0].number, test.sides[1].number);
    if (parser->assembly->options.is_lenient)
        add_remark(parser->assembly, REMARK_NEVER_TRUE, start,
                   "operands are bytes, and %" PRId64 " is %d, so this comparison %s", negative,
                   (uint8_t)negative, holds_of_bytes ? "holds" : "fails");
    else
        complain(parser->assembly, start,
                 "this comparison %s if %" PRId64
                 " is negative, but %s if it is the byte %d; write (x & 255) for the byte, "
                 "or x > 127 to test the sign",
                 holds_with_signs ? "holds" : "fails", negative, holds_of_bytes ? "holds" : "fails",
                 (uint8_t)negative);
}

/* The tokens from `start` up to `end`, without the brackets that are not closed or opened there. */
static const char *text_between(Assembly *assembly, const Token *start, const Token *end) {
    int depth = 0;
    for (const Token *token = start; token < end; token++)
        depth += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
    while (depth++ < 0 && start[-1].kind == TOKEN_OPEN)
        start--;
    Text text = {0};
    format_phrase(&text, (Phrase){start, (int)(end - start)});
    return program_keep(assembly->program, text_take(&text));
}

/* A cell alone, or an expression on constants, is true if it is not 0. */
static Condition truth_of(OperandParser *parser, Subexpression term) {
    OperandValue value = term.value;
    const char *name = "";
    if (is_constant(value))
        value.number = value.number != 0;
    if (is_cell(value)) {
        const Token *end = term.start;
        for (int depth = 0;
             end->kind != TOKEN_END && (depth || (end->kind != TOKEN_SIGN && end->kind != TOKEN_CLOSE));
             end++)
            depth += (end->kind == TOKEN_OPEN) - (end->kind == TOKEN_CLOSE);
        name = text_between(parser->assembly, term.start, end);
    }
    const int column = term.start->column;
    return condition_of((Comparison){OPERATOR_UNEQUAL, {value, constant_value(0)}, {column, column}}, name);
}

static int column_of(Subexpression term) {
    return term.bracket ? term.bracket->column : term.start->column;
}

/* Constants compare as the CPU would compare them, so that a macro means the same whatever it is given. */
static Condition comparison_of(OperandParser *parser, Subexpression term, const TestNode *node) {
    const Subexpression *const sides = node->sides;
    Comparison test = {
        node->sign, {sides[0].value, sides[1].value}, {column_of(sides[0]), column_of(sides[1])}};
    if (!term.needs_cpu && !(fits_byte(test.sides[0].number) && fits_byte(test.sides[1].number)))
        return truth_of(parser, term);
    if (!term.needs_cpu && term.value.known)
        check_signs(parser, node, test, term.value.number);
    for (int i = 0; i < 2; i++)
        test.sides[i] = as_operand(parser, (Subexpression){.value = test.sides[i], .start = term.start});
    return condition_of(test, text_between(parser->assembly, term.start, node->end));
}

/* It recurses only to the right, where the parser has limited the depth. A chain of && or || grows to the
 * left. */
static void build_condition(OperandParser *parser, Subexpression term, Condition *condition) {
    LIST(const TestNode *) chain = {0};
    while (term.test && !operators[parser->tests.items[term.test - 1].sign].compares) {
        PUSH(chain, &parser->tests.items[term.test - 1]);
        term = chain.items[chain.count - 1]->sides[0];
    }
    *condition =
        term.test ? comparison_of(parser, term, &parser->tests.items[term.test - 1]) : truth_of(parser, term);
    bool is_alone = !term.test;
    Condition *const right = xcalloc(1, sizeof *right);
    for (size_t i = chain.count; i-- > 0 && !parser->failed;) {
        const TestNode *const node = chain.items[i];
        is_alone &= node->sign == NO_OPERATOR;
        if (is_alone) /* `!x` is shown as x == 0 */
            condition->clauses[0].test = opposite_of(condition->clauses[0].test);
        else if (node->sign == NO_OPERATOR)
            condition_negate(condition);
        if (node->sign == NO_OPERATOR)
            continue;
        build_condition(parser, node->sides[1], right);
        if (!condition_join(condition, node->sign, right) && !parser->failed)
            parser->failed = !complain(parser->assembly, node->sides[1].start,
                                       "a test may compare cells at most %d times", MAX_CLAUSES);
    }
    free(right);
    free(chain.items);
}

/* If no cell is tested, &&, || and ! are worked out as in C, so that the comparisons in them are signed. */
Condition *evaluate_test(Assembly *assembly, Phrase phrase) {
    OperandParser parser;
    Subexpression term = parse_phrase(&parser, assembly, phrase, USE_VALUE);
    if (term.test && !term.needs_cpu && !operators[parser.tests.items[term.test - 1].sign].compares)
        term.test = 0;
    Condition *const condition = xcalloc(1, sizeof *condition);
    build_condition(&parser, term, condition);
    free(parser.tests.items);
    return condition;
}
