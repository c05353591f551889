#include "asm/asserts.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "asm/errors.h"
#include "asm/items.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/reader.h"

/* Every word is worked out each time that control passes it. */
enum { MAX_ASSERTS = 1000, MAX_TOKENS = 1000, MAX_TOKENS_IN_ALL = 10000 };

static const Token *closing_bracket(const Token *token) {
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        depth += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE);
        if (depth == 0)
            break;
    }
    return token;
}

static bool is_fixed_index(Assembly *assembly, const Token *open) {
    const Phrase index = {open + 1, (int)(closing_bracket(open) - open) - 1};
    assembly->pass.muted++;
    const bool fixed = is_constant(evaluate_operand(assembly, index, USE_VALUE));
    assembly->pass.muted--;
    return fixed && closing_bracket(open)->kind == TOKEN_CLOSE;
}

/* Adds what a name stands for, and returns its last token. `y[i]` becomes `[4 + (i)]`, and leaves `y[` open.
 */
static const Token *close_name(Assembly *assembly, Token word, const Token *token, Text *closed,
                               bool *opens) {
    const Token *last = token + (token[1].kind == TOKEN_WORD && *token[1].start == '.' && !token[1].spaced);
    const bool indexed = token_is(last[1], "[");
    *opens = indexed && !is_fixed_index(assembly, last + 1);
    last = indexed && !*opens ? closing_bracket(last + 1) : last;
    const int count = (int)(last - token) + 1;
    Token *const tokens = pass_allocate(assembly, (size_t)count + 1, sizeof(Token));
    memcpy(tokens, token, ((size_t)count + 1) * sizeof(Token));
    tokens[0] = word;
    const OperandValue value = evaluate_operand(assembly, (Phrase){tokens, count}, USE_VALUE);
    if (*opens && value.known && !value.length)
        complain(assembly, token, "'%.*s' is not an array", SHOWN(word));
    if (*opens)
        text_printf(closed, "[%" PRId64 " + (", value.number);
    else if (is_constant(value) && fits_byte(value.number) &&
             !token_literal(word, &(Operand){0})) /* in quotes, it keeps its sign as the name would */
        text_printf(closed, "'%+" PRId64 "'", value.number);
    else
        format_operand(closed, operand_of(value));
    return last + *opens;
}

/* The word as a name of the program, or a token of another kind if it is the debugger's own. */
static Token as_name(Token token, bool after_value, Text *closed) {
    Operand literal;
    if (token.kind == TOKEN_STRING && *token.start == '\'')
        return (Token){TOKEN_WORD, token.start + 1, token.length - 2, true, token.column, token.site};
    if (token.kind == TOKEN_WORD && after_value && *token.start == '%') {
        text_add(closed, "% ");
        token = without_sigil(token);
    }
    if (*token.start == '$' || (isdigit((unsigned char)*token.start) && !token_literal(token, &literal)))
        token.kind = TOKEN_SIGN;
    return token;
}

static char *close_expression(Assembly *assembly, const Token *token) {
    Text closed = {0};
    LIST(const Token *) closers = {0}; /* of the indexes that are open */
    for (bool after_value = false; token->kind != TOKEN_END; token++) {
        const Token word = as_name(*token, after_value, &closed);
        bool opens = false;
        int64_t number = 0;
        if (word.kind == TOKEN_WORD && word.length) {
            token = close_name(assembly, word, token, &closed, &opens);
        } else if (closers.count && closers.items[closers.count - 1] == token) {
            text_add(&closed, ")]");
            closers.count--;
        } else if (token_number(*token, &number) && number < INT64_MAX) {
            text_printf(&closed, "%" PRId64, number); /* to the debugger, 0300 would be octal */
        } else {
            text_append(&closed, word.start, (size_t)word.length);
        }
        if (opens)
            PUSH(closers, closing_bracket(token));
        after_value = token->kind == TOKEN_WORD || token->kind == TOKEN_STRING || token->kind == TOKEN_CLOSE;
        text_add(&closed, token[1].kind == TOKEN_END ? "" : " ");
    }
    free(closers.items);
    return text_take(&closed);
}

void add_assert(Assembly *assembly, const Token *head) {
    Program *const program = assembly->program;
    const Phrase phrase = rest_of_line(head + 1);
    if (!phrase.count) {
        complain_expected(assembly, head + 1, "an expression");
        return;
    }
    if (program->asserts.count == MAX_ASSERTS || phrase.count > MAX_TOKENS) {
        complain(assembly, head, "a ghost may have at most %d asserts, of %d words and signs each",
                 MAX_ASSERTS, MAX_TOKENS);
        return;
    }
    assembly->pass.assert_words += phrase.count;
    if (assembly->pass.assert_words > MAX_TOKENS_IN_ALL && !assembly->options.is_lenient) {
        if (assembly->pass.assert_words - phrase.count <= MAX_TOKENS_IN_ALL)
            complain(assembly, head, "a ghost's asserts may have at most %d words and signs in all",
                     MAX_TOKENS_IN_ALL);
        return;
    }
    Text text = {0};
    format_phrase(&text, phrase);
    const char *const written = program_keep(program, text_take(&text));
    const char *const closed = program_keep(program, close_expression(assembly, head + 1));
    if (assembly->options.can_test &&
        !assembly->options.can_test(program, closed, assembly->options.is_lenient, &text))
        complain(assembly, head + 1, "the debugger cannot test this: %s", text_string(&text));
    text_free(&text);
    add_item(assembly, (Item){ITEM_ASSERT, NONE, .name = NONE, .assert = (int)program->asserts.count});
    PUSH(program->asserts, (SourceAssert){assembly->pass.span, written, closed, .always = true});
}

typedef enum { BY_START, BY_FALLING, BY_JUMP } EntryKind;

/* The items between two instructions are a gap, and all share an address. */
typedef struct {
    Assembly *assembly;
    const Item *items, *end;
    const Item **marks;
    const Item *gaps[MAX_INSTRUCTIONS + 1];
} Walker;

/* Goes through a gap from one of its items on. The asserts that it misses are not always passed. */
static void walk(const Walker *walker, const Item *entry, int address, EntryKind way, int from) {
    for (const Item *item = walker->gaps[address];
         item && item < walker->end && item->kind != ITEM_INSTRUCTION; item++) {
        const bool passed = item >= entry;
        if (item->kind == ITEM_LEAP && passed)
            entry = walker->marks[item->mark];
        if (item->kind != ITEM_ASSERT)
            continue;
        SourceAssert *const claim = &walker->assembly->program->asserts.items[item->assert];
        claim->address = address;
        claim->always &= passed && address < walker->assembly->program->length;
        claim->at_start |= passed && way == BY_START;
        claim->falls |= passed && way == BY_FALLING;
        if (passed && way == BY_JUMP)
            set_add(&claim->jumps, from);
    }
}

/* A jump that names no label comes in at the first one whose address is stored, or else at the gap's start.
 */
static const Item *blind_entry(const Walker *walker, int address) {
    const Assembly *const assembly = walker->assembly;
    for (const Item *item = walker->gaps[address];
         item && item < walker->end && item->kind != ITEM_INSTRUCTION; item++)
        if (item->is_return_point ||
            (item->name != NONE && name_at(assembly, item->name)->taken == assembly->pass_number))
            return item;
    return walker->gaps[address];
}

static void walk_from(const Walker *walker, const Item *item) {
    const Instruction *const instruction = &item->instruction;
    const int length = walker->assembly->program->length;
    const int target = constant_target(instruction);
    const int label = target_label(walker->assembly, item);
    if (instruction->opcode != OP_HLT &&
        (target == item->address || (!writes_pc(instruction) && fixed_jump_target(instruction) < 0)))
        walk(walker, item + 1, item->address + 1, BY_FALLING, item->address);
    for (int address = 0; is_computed_jump(instruction) && address <= length; address++)
        walk(walker, blind_entry(walker, address), address, BY_JUMP, item->address);
    if (target < 0 || target > length)
        return;
    const Item *entry =
        label == NONE ? blind_entry(walker, target) : walker->items + name_at(walker->assembly, label)->item;
    walk(walker, item->mark == NONE ? entry : walker->marks[item->mark], target, BY_JUMP, item->address);
}

void place_asserts(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    if (!assembly->program->asserts.count || !pass->items.items)
        return;
    Walker walker = {assembly,
                     pass->items.items,
                     pass->items.items + pass->items.count,
                     pass_allocate(assembly, (size_t)pass->marks + 1, sizeof(Item *)),
                     {pass->items.items}};
    for (const Item *item = walker.items; item < walker.end; item++)
        if (item->kind == ITEM_MARK)
            walker.marks[item->mark] = item;
        else if (item->kind == ITEM_INSTRUCTION)
            walker.gaps[item->address + 1] = item + 1;
        else if (item->kind == ITEM_ASSERT)
            assembly->program->asserts.items[item->assert].address = item->address;
    walk(&walker, walker.items, 0, BY_START, NONE);
    for (const Item *item = walker.items; item < walker.end; item++)
        if (item->kind == ITEM_INSTRUCTION)
            walk_from(&walker, item);
}
