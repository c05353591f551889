/* A recursive-descent parser that evaluates as it reads. */
#include "asm/operands.h"

#include <inttypes.h>

#include "asm/errors.h"
#include "asm/operand_parser.h"
#include "asm/phrases.h"
#include "asm/undefined.h"

enum { MAX_DEPTH = 100 };

static bool sees(const OperandParser *parser, const char *text) {
    return parser->at < parser->end && !parser->failed && token_is(*parser->at, text);
}

static bool accept(OperandParser *parser, const char *text) {
    return sees(parser, text) && parser->at++;
}

static OperandValue expected(OperandParser *parser, const char *what) {
    if (!parser->failed)
        complain_expected(parser->assembly, parser->at, what);
    parser->failed = true;
    return UNKNOWN;
}

static OperandValue as_value(OperandParser *parser, Subexpression term) {
    if (!term.needs_cpu)
        return term.value;
    complain(parser->assembly, term.start,
             "a test of cells has no value; in an 'if' or a 'while', join tests with && or ||, and negate "
             "one as !(x == 3)");
    parser->failed = true;
    return UNKNOWN;
}

static OperandValue as_constant(OperandParser *parser, Subexpression term) {
    const OperandValue value = as_value(parser, term);
    if (!value.known || value.kind == OPERAND_CONSTANT)
        return value;
    complain(parser->assembly, term.start, "the assembler calculates only with constants, and this is %s",
             value.kind == OPERAND_MEMORY ? "a cell; & gives its address" : "known only as the ghost runs");
    return UNKNOWN;
}

OperandValue as_operand(OperandParser *parser, Subexpression term) {
    const OperandValue value = as_value(parser, term);
    if (!is_constant(value) || fits_byte(value.number))
        return value;
    if (value.name != NONE)
        complain(parser->assembly, term.start, "'%.*s' is at address 256, which is out of range",
                 SHOWN(*term.start));
    else
        complain(parser->assembly, term.start, "%" PRId64 " is out of range: numbers go from -128 to 255",
                 value.number);
    return UNKNOWN;
}

static OperandValue calculate(OperandParser *parser, const Token *where, Operator sign, OperandValue left,
                              OperandValue right) {
    if (!left.known || !right.known)
        return (OperandValue){.name = NONE,
                              .waits_for = left.known ? right.waits_for : left.waits_for,
                              .from_label = left.from_label || right.from_label};
    const char *error = NULL;
    OperandValue result = constant_value(operator_apply(sign, left.number, right.number, &error));
    result.from_chosen_cell = left.from_chosen_cell || right.from_chosen_cell;
    result.from_label = left.from_label || right.from_label;
    result.from_address_of = left.from_address_of || right.from_address_of;
    if (!error || parser->skipping)
        return result;
    const bool shifts = sign == OPERATOR_SHIFT_LEFT || sign == OPERATOR_SHIFT_RIGHT;
    complain(parser->assembly, where, "%s", shifts ? "a shift must be from 0 to 63" : "division by zero");
    return UNKNOWN;
}

static Subexpression parse_choice(OperandParser *parser);

static Subexpression parse_until(OperandParser *parser, const char *closer) {
    const Subexpression inner = parse_choice(parser);
    if (!accept(parser, closer))
        expected(parser, (const char[]){'\'', *closer, '\'', '\0'});
    return inner;
}

static OperandValue parse_index(OperandParser *parser, const Token *word, OperandValue array) {
    const Subexpression index = parse_until(parser, "]");
    const OperandValue offset = as_value(parser, index);
    if (!array.known || !offset.known)
        return calculate(parser, word, OPERATOR_ADD, array, offset);
    if (!array.length)
        complain(parser->assembly, word, "'%.*s' is not an array", SHOWN(*word));
    else if (offset.kind != OPERAND_CONSTANT)
        complain(parser->assembly, index.start,
                 "an index must be a constant; add it to &%.*s in a register instead", SHOWN(*word));
    else if (offset.number < 0 || offset.number >= array.length)
        complain(parser->assembly, index.start, "index %" PRId64 " is outside '%.*s', which has %d cell%s",
                 offset.number, SHOWN(*word), array.length, plural((uint64_t)array.length));
    else
        return (OperandValue){.known = true,
                              .kind = OPERAND_MEMORY,
                              .number = array.number + offset.number,
                              .name = array.name,
                              .waits_for = NONE,
                              .from_chosen_cell = array.from_chosen_cell};
    return UNKNOWN;
}

/* `.x` after the name of a proc. */
static OperandValue parse_local(OperandParser *parser, int proc, const Token *proc_word, Usage usage) {
    const Token *const word = parser->at++;
    const int local = name_find_local(parser->assembly, proc, word, usage);
    if (local != NONE)
        return name_use(parser->assembly, local, word, usage);
    complain(parser->assembly, word, "there is no proc '%.*s' with a '%.*s'", SHOWN(*proc_word),
             SHOWN(without_sigil(*word)));
    return UNKNOWN;
}

static bool sees_local(const OperandParser *parser) {
    return parser->at < parser->end && parser->at->kind == TOKEN_WORD && *parser->at->start == '.' &&
           !parser->at->spaced;
}

/* A word that is none of the program's names: a number or a built-in name. A built-in name is never a
 * target and has no sigil, so it cannot stand in for a missing label or cell. */
static OperandValue parse_unnamed(OperandParser *parser, const Token *word, Usage usage) {
    int64_t number = 0;
    if (token_number(*word, &number) && number == INT64_MAX) {
        complain(parser->assembly, word, "%.*s is out of range: numbers go from -128 to 255", SHOWN(*word));
        return UNKNOWN;
    }
    if (token_number(*word, &number))
        return constant_value(number);
    if (usage == USE_INTERRUPT && interrupt_of(*word) >= 0)
        return constant_value(interrupt_of(*word));
    if (usage == USE_VALUE && builtin_constant(*word) >= 0)
        return constant_value(builtin_constant(*word));
    complain_of_undefined(parser->assembly, word, usage);
    return UNKNOWN;
}

static OperandValue parse_word(OperandParser *parser, const Token *word) {
    const Usage usage = parser->usage;
    Operand literal;
    parser->usage = USE_VALUE;
    if (token_literal(*word, &literal))
        return known_value(literal.kind, literal.value);
    const bool qualified = sees_local(parser);
    const int index = name_find(parser->assembly, word, qualified ? USE_TARGET : usage);
    OperandValue value;
    if (index == NONE) {
        value = parse_unnamed(parser, word, qualified ? USE_TARGET : usage);
        parser->at += qualified;
    } else {
        value = qualified ? parse_local(parser, index, word, usage)
                          : name_use(parser->assembly, index, word, usage);
    }
    return accept(parser, "[") ? parse_index(parser, word, value) : value;
}

/* Records a test. If it is on constants, it has a value too. */
static Subexpression make_test(OperandParser *parser, const Token *start, Operator sign, Subexpression left,
                               Subexpression right) {
    PUSH(parser->tests, (TestNode){.sign = sign, .sides = {left, right}, .end = parser->at});
    Subexpression test = {.start = start,
                          .test = (int)parser->tests.count,
                          .needs_cpu = left.needs_cpu || right.needs_cpu || is_cell(left.value) ||
                                       is_cell(right.value)};
    test.value =
        calculate(parser, start, sign == NO_OPERATOR ? OPERATOR_EQUAL : sign, left.value, right.value);
    return test;
}

static Subexpression negate(OperandParser *parser, const Token *start, Subexpression term) {
    return make_test(parser, start, NO_OPERATOR, term, (Subexpression){.value = constant_value(0)});
}

/* The lexer takes `!x` for one word. It is a name if the program has that name. `start` is the whole word. */
static Subexpression parse_negated_word(OperandParser *parser, const Token *word, const Token *start) {
    bool negates = *word->start == '!' && word->length > 1 && word->length <= MAX_NAME_LENGTH &&
                   parser->usage == USE_VALUE;
    if (negates) {
        parser->assembly->pass.muted++;
        negates = name_find(parser->assembly, word, USE_VALUE) == NONE;
        parser->assembly->pass.muted--;
    }
    if (!negates)
        return (Subexpression){.value = parse_word(parser, word), .start = start};
    const Token rest = after_first_character(*word);
    return negate(parser, start, parse_negated_word(parser, &rest, start));
}

static OperandValue parse_memory(OperandParser *parser, const Token *open) {
    if (parser->usage != USE_TARGET)
        parser->usage = USE_VALUE;
    OperandValue value = as_operand(parser, parse_until(parser, "]"));
    if (!value.known)
        return value;
    if (value.kind != OPERAND_REGISTER && value.kind != OPERAND_CONSTANT) {
        complain(parser->assembly, open,
                 value.kind == OPERAND_PC ? "there is no [pc]; copy pc to a register first"
                                          : "this name already stands for memory; leave out the brackets");
        return UNKNOWN;
    }
    value.kind = value.kind == OPERAND_REGISTER ? OPERAND_INDIRECT : OPERAND_MEMORY;
    value.number = (uint8_t)value.number;
    if (value.kind == OPERAND_MEMORY && !value.from_chosen_cell && !parser->assembly->pass.is_peeking)
        set_add(&parser->assembly->pass.taken_cells, (int)value.number);
    return value;
}

static OperandValue address_of(OperandParser *parser, Subexpression term) {
    const OperandValue value = as_value(parser, term);
    if (!value.known)
        return value;
    if (value.kind != OPERAND_MEMORY) {
        complain(parser->assembly, term.start, "only a cell of memory has an address for & to give");
        return UNKNOWN;
    }
    set_add(&parser->assembly->program->addressed_cells, CELL_MEMORY + (uint8_t)value.number);
    OperandValue address = constant_value(value.number);
    address.from_chosen_cell = value.from_chosen_cell;
    address.from_address_of = true;
    return address;
}

static Subexpression parse_unary(OperandParser *parser);

/* `!` alone is a name, unless a value follows it. */
static bool accept_not(OperandParser *parser) {
    return parser->at + 1 < parser->end &&
           (parser->at[1].kind == TOKEN_WORD || parser->at[1].kind == TOKEN_OPEN) && accept(parser, "!");
}

static OperandValue parse_prefixed(OperandParser *parser) {
    const Token *const start = parser->at;
    if (accept(parser, "["))
        return parse_memory(parser, start);
    if (accept(parser, "&"))
        return address_of(parser, parse_unary(parser));
    if (accept(parser, "-") || accept(parser, "+"))
        return calculate(parser, start, operator_at(start->start), constant_value(0),
                         as_constant(parser, parse_unary(parser)));
    if (accept(parser, "~"))
        return calculate(parser, start, OPERATOR_BIT_XOR, constant_value(-1),
                         as_constant(parser, parse_unary(parser)));
    return expected(parser, "a register, number or name");
}

static bool goes_deeper(OperandParser *parser) {
    if (++parser->depth > MAX_DEPTH && !parser->failed) {
        complain(parser->assembly, parser->at, "an expression may be at most %d levels deep", MAX_DEPTH);
        parser->failed = true;
    }
    return !parser->failed;
}

static Subexpression parse_unary(OperandParser *parser) {
    const Token *const start = parser->at;
    Subexpression term = {.value = UNKNOWN, .start = start};
    if (goes_deeper(parser) && accept(parser, "(")) {
        term = parse_until(parser, ")");
        term.bracket = start;
    } else if (accept_not(parser)) {
        term = negate(parser, start, parse_unary(parser));
    } else if (!parser->failed && start < parser->end && start->kind == TOKEN_WORD) {
        term = parse_negated_word(parser, parser->at++, start);
    } else if (!parser->failed) {
        term.value = parse_prefixed(parser);
    }
    parser->depth--;
    return term;
}

static Subexpression combine(OperandParser *parser, const Token *where, Operator sign, Subexpression left,
                             Subexpression right) {
    if (operators[sign].compares) {
        left.value = as_value(parser, left);
        right.value = as_value(parser, right);
    }
    if (operators[sign].compares || sign == OPERATOR_AND || sign == OPERATOR_OR)
        return make_test(parser, left.start, sign, left, right);
    return (Subexpression){
        .value = calculate(parser, where, sign, as_constant(parser, left), as_constant(parser, right)),
        .start = left.start,
        .bracket = left.bracket};
}

/* The lexer takes the `%3` of `N%3` for a name. */
static Operator next_operator(const OperandParser *parser) {
    const Token *const token = parser->at;
    const bool is_sign = token->kind == TOKEN_SIGN || (token->kind == TOKEN_WORD && *token->start == '%');
    return token < parser->end && is_sign && !parser->failed ? operator_at(token->start) : NO_OPERATOR;
}

static Subexpression parse_binary(OperandParser *parser, int weakest) {
    Subexpression left = parse_unary(parser);
    for (Operator sign; operators[sign = next_operator(parser)].precedence >= weakest;) {
        const Token *const where = parser->at++;
        const Token rest = after_first_character(*where);
        const bool skips = is_constant(left.value) && !left.needs_cpu &&
                           sign == (left.value.number ? OPERATOR_OR : OPERATOR_AND);
        parser->skipping += skips;
        const Subexpression right = where->kind == TOKEN_WORD
                                        ? parse_negated_word(parser, &rest, where)
                                        : parse_binary(parser, operators[sign].precedence + 1);
        parser->skipping -= skips;
        left = combine(parser, where, sign, left, right);
    }
    return left;
}

static Subexpression parse_choice(OperandParser *parser) {
    const Subexpression first = parse_binary(parser, 1);
    if (!accept(parser, "?") || !goes_deeper(parser))
        return first;
    const OperandValue test = as_constant(parser, first);
    parser->skipping += !test.number;
    const OperandValue then = as_value(parser, parse_until(parser, ":"));
    parser->skipping += test.number ? 1 : -1;
    const OperandValue otherwise = as_value(parser, parse_choice(parser));
    parser->skipping -= test.number != 0;
    parser->depth--;
    if (!test.known)
        return (Subexpression){.value = test, .start = first.start};
    return (Subexpression){.value = test.number ? then : otherwise, .start = first.start};
}

Subexpression parse_phrase(OperandParser *parser, Assembly *assembly, Phrase phrase, Usage usage) {
    *parser = (OperandParser){
        .assembly = assembly, .at = phrase.first, .end = phrase.first + phrase.count, .usage = usage};
    const Subexpression term = parse_choice(parser);
    if (parser->at < parser->end)
        expected(parser, parser->end->kind == TOKEN_END ? "the end of the line" : "a comma");
    assembly->pass.has_unknowns |= !term.value.known && !assembly->pass.muted;
    return parser->failed ? (Subexpression){.value = UNKNOWN, .start = phrase.first} : term;
}

static Subexpression parse_operand(OperandParser *parser, Assembly *assembly, Phrase phrase, Usage usage) {
    const Subexpression term = parse_phrase(parser, assembly, phrase, usage);
    free(parser->tests.items);
    return term;
}

OperandValue evaluate_operand(Assembly *assembly, Phrase phrase, Usage usage) {
    OperandParser parser;
    return as_operand(&parser, parse_operand(&parser, assembly, phrase, usage));
}

OperandValue peek_value(Assembly *assembly, Phrase phrase) {
    uint64_t *const work = assembly->work;
    if (assembly->peeking_work > MAX_WORK)
        return UNKNOWN;
    assembly->work = &assembly->peeking_work;
    assembly->pass.muted++;
    assembly->pass.is_peeking = true;
    OperandParser parser;
    const OperandValue value = as_value(&parser, parse_operand(&parser, assembly, phrase, USE_VALUE));
    assembly->pass.is_peeking = false;
    assembly->pass.muted--;
    assembly->work = work;
    return value;
}

bool evaluate_number(Assembly *assembly, Phrase phrase, const char *what, int lowest, int highest,
                     int *number) {
    OperandParser parser;
    const OperandValue value = as_value(&parser, parse_operand(&parser, assembly, phrase, USE_VALUE));
    if (!value.known)
        return false;
    if (value.kind != OPERAND_CONSTANT || value.number < lowest || value.number > highest)
        return complain(assembly, phrase.first, "%s must be a constant from %d to %d", what, lowest, highest);
    *number = (int)value.number;
    return true;
}
