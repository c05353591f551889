/* An assert is an expression in the debugger's language. The assembler does two things with it.
 *
 * It replaces each name by what it stands for, so that the text means the same in any scope: `y[i] < N` may
 * become `[4 + ( [9] )] < '+3'`. This is the assert's `closed` text.
 *
 * It finds the paths that pass the assert. The items between two instructions, called a gap, all share an
 * address. Control may enter a gap at its start or at any anchor, and passes only the asserts from there
 * on. */
#include "asm/asserts.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "asm/errors.h"
#include "asm/items.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/reader.h"

/* Asserts are limited because each is evaluated every time that control passes it. */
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

/* Adds what a name stands for, and returns its last token. For an index that is not constant, as in `y[i]`,
 * it adds only `[4 + (` and sets `opens`; the caller adds the index and the closing brackets. */
static const Token *substitute_name(Assembly *assembly, Token word, const Token *token, Text *closed,
                                    bool *opens) {
    const Token *last = token + (token[1].kind == TOKEN_WORD && *token[1].start == '.' && !token[1].spaced);
    const bool indexed = token_is(last[1], "[");
    *opens = indexed && !is_fixed_index(assembly, last + 1);
    if (indexed && !*opens)
        last = closing_bracket(last + 1);
    const int count = (int)(last - token) + 1;
    Token *const tokens = pass_allocate(assembly, (size_t)count + 1, sizeof(Token));
    memcpy(tokens, token, ((size_t)count + 1) * sizeof(Token));
    tokens[0] = word;
    const OperandValue value = evaluate_operand(assembly, (Phrase){tokens, count}, USE_VALUE);
    if (*opens && value.known && !value.length)
        complain(assembly, token, "'%.*s' is not an array", SHOWN(word));
    if (*opens)
        text_printf(closed, "[%" PRId64 " + (", value.number);
    else if (is_constant(value) && fits_byte(value.number) && !token_literal(word, &(Operand){0}))
        text_printf(closed, "'%+" PRId64 "'", value.number); /* quoted, it keeps its sign as a name does */
    else
        format_operand(closed, operand_of(value));
    return last + *opens;
}

/* Returns the token as a TOKEN_WORD if it is one of the program's names, quoted or not. A word of the
 * debugger's, such as `$tick`, comes back as another kind. After a value, `%n` is a remainder and then
 * `n`. */
static Token as_name(Token token, bool after_value, Text *closed) {
    Operand literal;
    if (token.kind == TOKEN_STRING && *token.start == '\'')
        return (Token){.kind = TOKEN_WORD,
                       .start = token.start + 1,
                       .length = token.length - 2,
                       .spaced = true,
                       .column = token.column,
                       .site = token.site};
    if (token.kind == TOKEN_WORD && after_value && *token.start == '%') {
        text_add(closed, "% ");
        token = without_sigil(token);
    }
    if (*token.start == '$' || (isdigit((unsigned char)*token.start) && !token_literal(token, &literal)))
        token.kind = TOKEN_SIGN;
    return token;
}

static char *substitute_names(Assembly *assembly, const Token *token) {
    Text closed = {0};
    LIST(const Token *) closers = {0}; /* the `]` of each index that is open */
    for (bool after_value = false; token->kind != TOKEN_END; token++) {
        const Token word = as_name(*token, after_value, &closed);
        bool opens = false;
        int64_t number = 0;
        if (word.kind == TOKEN_WORD && word.length) {
            token = substitute_name(assembly, word, token, &closed, &opens);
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
    const char *const closed = program_keep(program, substitute_names(assembly, head + 1));
    if (assembly->options.can_test &&
        !assembly->options.can_test(program, closed, assembly->options.is_lenient, &text))
        complain(assembly, head + 1, "the debugger cannot test this: %s", text_string(&text));
    text_free(&text);
    add_item(
        assembly,
        (Item){.kind = ITEM_ASSERT, .anchor = NONE, .name = NONE, .assert = (int)program->asserts.count});
    PUSH(program->asserts,
         (SourceAssert){.span = assembly->pass.span, .written = written, .closed = closed, .always = true});
}

typedef enum { BY_START, BY_FALLING, BY_JUMP } EntryKind;

typedef struct {
    Assembly *assembly;
    const Item *items, *end;
    const Item **anchors;                   /* by number */
    const Item *gaps[MAX_INSTRUCTIONS + 1]; /* the first item of the gap at each address */
} Walker;

/* Follows one path through the gap at `address`, from `entry` on, and records it in the gap's asserts. */
static void walk(const Walker *walker, const Item *entry, int address, EntryKind way, int from) {
    for (const Item *item = walker->gaps[address];
         item && item < walker->end && item->kind != ITEM_INSTRUCTION; item++) {
        const bool passed = item >= entry;
        if (item->kind == ITEM_EMPTY_JUMP && passed)
            entry = walker->anchors[item->anchor];
        if (item->kind != ITEM_ASSERT)
            continue;
        SourceAssert *const assertion = &walker->assembly->program->asserts.items[item->assert];
        assertion->address = address;
        assertion->always &= passed && address < walker->assembly->program->length;
        assertion->at_start |= passed && way == BY_START;
        assertion->falls |= passed && way == BY_FALLING;
        if (passed && way == BY_JUMP)
            set_add(&assertion->jumps, from);
    }
}

/* Where a jump that names no label enters a gap: at the first return point or label that is used as a value,
 * or else at the gap's start. */
static const Item *unlabelled_entry(const Walker *walker, int address) {
    const Assembly *const assembly = walker->assembly;
    for (const Item *item = walker->gaps[address];
         item && item < walker->end && item->kind != ITEM_INSTRUCTION; item++)
        if (item->is_return_point ||
            (item->name != NONE && name_at(assembly, item->name)->used_as_value == assembly->pass_number))
            return item;
    return walker->gaps[address];
}

/* Follows every path that leaves an instruction. */
static void walk_from(const Walker *walker, const Item *item) {
    const Instruction *const instruction = &item->instruction;
    const int length = walker->assembly->program->length;
    const int target = constant_target(instruction);
    const int label = target_label(walker->assembly, item);
    if (instruction->opcode != OP_HLT &&
        (target == item->address || (!writes_pc(instruction) && fixed_jump_target(instruction) < 0)))
        walk(walker, item + 1, item->address + 1, BY_FALLING, item->address);
    for (int address = 0; is_computed_jump(instruction) && address <= length; address++)
        walk(walker, unlabelled_entry(walker, address), address, BY_JUMP, item->address);
    if (target < 0 || target > length)
        return;
    const Item *entry;
    if (item->anchor != NONE)
        entry = walker->anchors[item->anchor];
    else if (label != NONE)
        entry = walker->items + name_at(walker->assembly, label)->item;
    else
        entry = unlabelled_entry(walker, target);
    walk(walker, entry, target, BY_JUMP, item->address);
}

void place_asserts(Assembly *assembly) {
    const Pass *const pass = &assembly->pass;
    if (!assembly->program->asserts.count || !pass->items.items)
        return;
    Walker walker = {.assembly = assembly,
                     .items = pass->items.items,
                     .end = pass->items.items + pass->items.count,
                     .anchors = pass_allocate(assembly, (size_t)pass->anchors + 1, sizeof(Item *)),
                     .gaps = {pass->items.items}};
    for (const Item *item = walker.items; item < walker.end; item++)
        if (item->kind == ITEM_ANCHOR)
            walker.anchors[item->anchor] = item;
        else if (item->kind == ITEM_INSTRUCTION)
            walker.gaps[item->address + 1] = item + 1;
        else if (item->kind == ITEM_ASSERT)
            assembly->program->asserts.items[item->assert].address = item->address;
    walk(&walker, walker.items, 0, BY_START, NONE);
    for (const Item *item = walker.items; item < walker.end; item++)
        if (item->kind == ITEM_INSTRUCTION)
            walk_from(&walker, item);
}
