/* A block's jumps are chosen only when it ends, because the cheapest layout depends on whether its lines fall
 * through. Its items are then taken off the list, and put back with the jumps between them.
 *
 * This file lays out a block on one plain comparison, and layout.c any other. Saved sessions count steps, so
 * neither may take over the other's blocks. */
#include "asm/blocks.h"

#include "asm/branches.h"
#include "asm/errors.h"
#include "asm/if_tests.h"
#include "asm/items.h"
#include "asm/layout.h"
#include "asm/operands.h"
#include "asm/phrases.h"
#include "asm/reader.h"
#include "asm/source_map.h"

static const Keyword closers[NO_KEYWORD] = {
    [KEY_IF] = KEY_ENDIF, [KEY_WHILE] = KEY_ENDWHILE, [KEY_PROC] = KEY_ENDP};

OpenBlock *open_block(Assembly *assembly, const Token *head, Keyword keyword) {
    Pass *const pass = &assembly->pass;
    if (pass->blocks.count == MAX_NESTING) {
        complain(assembly, head, "ifs and whiles may nest at most %d deep", MAX_NESTING);
        reader_give_up(assembly);
        return NULL;
    }
    PUSH(pass->blocks, (OpenBlock){.keyword = keyword,
                                   .opening = position_here(assembly, FORM_GLUE),
                                   .break_anchor = NONE,
                                   .continue_anchor = NONE,
                                   .first_item = pass->items.count});
    return &pass->blocks.items[pass->blocks.count - 1];
}

void complain_of_open_blocks(Assembly *assembly, size_t kept) {
    Pass *const pass = &assembly->pass;
    for (; pass->blocks.count > kept; pass->blocks.count--) {
        const OpenBlock *const block = &pass->blocks.items[pass->blocks.count - 1];
        if (!pass->truncated)
            complain_at(assembly, block->opening.span, block->opening.statement, "this '%s' has no '%s'",
                        keywords[block->keyword].name, keywords[closers[block->keyword]].name);
        free(block->condition);
    }
}

/* Nothing in a proc belongs to a block outside it. */
static OpenBlock *find_block(Assembly *assembly, const Token *head, Keyword keyword) {
    Pass *const pass = &assembly->pass;
    expect_end(assembly, head + 1);
    for (size_t i = pass->blocks.count; i-- > 0;) {
        if (pass->blocks.items[i].keyword == keyword) {
            complain_of_open_blocks(assembly, i + 1);
            return &pass->blocks.items[i];
        }
        if (pass->blocks.items[i].keyword == KEY_PROC)
            break;
    }
    if (!pass->truncated)
        complain(assembly, head, "'%.*s' has no '%s' above it", SHOWN(*head), keywords[keyword].name);
    return NULL;
}

bool close_block(Assembly *assembly, const Token *head, Keyword keyword, OpenBlock *block) {
    const OpenBlock *const found = find_block(assembly, head, keyword);
    if (found) {
        *block = *found;
        assembly->pass.blocks.count--;
    }
    return found;
}

/* Skips the lines that a constant test leaves out. Returns false if the block does not end in the present
 * input, as when one macro opens it and another ends it. The lines are then assembled, and jumped over. */
static bool skip_to(Assembly *assembly, const OpenBlock *block, Keyword middle) {
    const int line =
        reader_find(assembly, block->keyword, middle, closers[block->keyword], block->depends_on_define);
    if (line)
        reader_input(assembly)->line = line - 1;
    return line;
}

static void remark_if_never_true(Assembly *assembly, const Token *start, Comparison test) {
    const int constant = is_constant(test.sides[1]);
    if (outcome_of(test) == TEST_UNDECIDED && is_constant(test.sides[constant]) &&
        test.sides[constant].name == NONE &&
        program_macro_site(assembly->program, assembly->pass.span.site) == NO_SITE &&
        always_holds(opposite_of(test)))
        add_remark(assembly, REMARK_NEVER_TRUE, start,
                   "this comparison can never hold: bytes are unsigned, and -1 is 255; to test for a "
                   "negative one, compare with 127");
}

static void begin_test(Assembly *assembly, const Token *head, Keyword keyword, Keyword middle) {
    Set *const used = &assembly->pass.defines_used;
    const Set before = *used;
    *used = (Set){{0}};
    Condition *const condition = evaluate_test(assembly, rest_of_line(head + 1));
    const bool depends_on_define = set_size(used);
    set_join(used, &before);
    OpenBlock *const block = open_block(assembly, head, keyword);
    if (!block) {
        free(condition);
        return;
    }
    block->condition = condition;
    block->depends_on_define = depends_on_define;
    for (int i = 0; i < condition->count; i++) {
        Token start = head[1];
        start.column = condition->clauses[i].test.columns[0];
        remark_if_never_true(assembly, &start, condition->clauses[i].test);
    }
    block->decided = condition_outcome(condition) == TEST_FAILS && skip_to(assembly, block, middle);
}

void begin_if(Assembly *assembly, const Token *head) {
    begin_test(assembly, head, KEY_IF, KEY_ELSE);
}

void begin_while(Assembly *assembly, const Token *head) {
    begin_test(assembly, head, KEY_WHILE, KEY_ENDWHILE);
}

void begin_else(Assembly *assembly, const Token *head) {
    OpenBlock *const block = find_block(assembly, head, KEY_IF);
    if (!block)
        return;
    if (block->has_else)
        complain(assembly, head, "the 'if' on line %d already has an 'else'", block->opening.span.line);
    block->has_else = true;
    block->middle = position_here(assembly, FORM_GLUE);
    block->middle_item = assembly->pass.items.count;
    if (condition_outcome(block->condition) == TEST_HOLDS)
        block->decided = skip_to(assembly, block, KEY_ELSE);
}

static int cost_in_order(Comparison to_second, Part first, Part second) {
    return jump_cost(to_second) + (first.falls && second.has_code);
}

/* The CPU can jump on x < y but not on x >= y, so putting the `else` first may save an instruction. */
static void lay_out_plain_if(Assembly *assembly, const OpenBlock *block, Part then, Part otherwise) {
    const Comparison test = block->condition->clauses[0].test;
    const bool swaps =
        cost_in_order(test, otherwise, then) < cost_in_order(opposite_of(test), then, otherwise);
    const Part first = swaps ? otherwise : then;
    const Part second = swaps ? then : otherwise;
    const Comparison to_second = swaps ? test : opposite_of(test);
    const int middle = new_anchor(assembly);
    const int end = new_anchor(assembly);
    add_jump_if(assembly, to_second, test.sign, block->opening, middle);
    put_back(assembly, first);
    const bool skips_second = first.falls && second.count;
    Item skip =
        jump_item(block->has_else && !swaps ? block->middle : position_here(assembly, FORM_GLUE), end);
    skip.kind = second.has_code ? ITEM_INSTRUCTION : ITEM_EMPTY_JUMP;
    if (skips_second)
        add_item(assembly, skip);
    if (jump_cost(to_second))
        add_anchor(assembly, middle);
    put_back(assembly, second);
    if (skips_second)
        add_anchor(assembly, end);
}

void end_if(Assembly *assembly, const Token *head) {
    OpenBlock block;
    if (!close_block(assembly, head, KEY_IF, &block))
        return;
    if (!block.decided) {
        const Part otherwise =
            take_part(assembly, block.has_else ? block.middle_item : assembly->pass.items.count);
        const Part then = take_part(assembly, block.first_item);
        const bool breaks = is_lone_break(&block, then) || is_lone_break(&block, otherwise);
        if (is_plain_comparison(block.condition) && !breaks)
            lay_out_plain_if(assembly, &block, then, otherwise);
        else
            lay_out_if(assembly, &block, then, otherwise);
    }
    free(block.condition);
}

/* A loop takes two instructions: one to enter it, and one to jump back. Where possible the second is the
 * test, which halves the overhead of each turn. An empty loop jumps back to the first, because a jump to
 * itself would fall through. */
static void lay_out_plain_while(Assembly *assembly, const OpenBlock *block, Part body) {
    const Comparison test = block->condition->clauses[0].test;
    const bool endless = jump_cost(opposite_of(test)) == 0;
    const bool tests_last = jump_cost(test) == 1 && !endless;
    const bool jumps_in = jump_cost(opposite_of(test)) == 2 || (endless && !body.has_code);
    const bool repeats_entry = !body.has_code || jump_cost(test) == 2;
    const int top = new_anchor(assembly);
    const int bottom = new_anchor(assembly);
    if (repeats_entry)
        add_anchor(assembly, top);
    if (jumps_in)
        add_item(assembly, jump_item(block->opening, bottom));
    else
        add_jump_if(assembly, opposite_of(test), test.sign, block->opening, bottom);
    if (!repeats_entry)
        add_anchor(assembly, top);
    put_back(assembly, body);
    if (jumps_in)
        add_anchor(assembly, bottom);
    if (body.falls || jumps_in) {
        const Comparison always = {OPERATOR_EQUAL, {constant_value(0), constant_value(0)}};
        const Comparison repeats = tests_last || jump_cost(test) == 0 ? test : always;
        const Position position = tests_last ? block->opening : position_here(assembly, FORM_GLUE);
        add_jump_if(assembly, repeats, test.sign, position, top);
    }
    if (!jumps_in && !endless)
        add_anchor(assembly, bottom);
}

void end_while(Assembly *assembly, const Token *head) {
    OpenBlock block;
    if (!close_block(assembly, head, KEY_WHILE, &block))
        return;
    if (!block.decided) {
        const Part body = take_part(assembly, block.first_item);
        if (is_plain_comparison(block.condition) && block.break_anchor == NONE &&
            block.continue_anchor == NONE)
            lay_out_plain_while(assembly, &block, body);
        else
            lay_out_while(assembly, &block, body);
    }
    free(block.condition);
}

static OpenBlock *innermost_loop(Pass *pass) {
    for (size_t i = pass->blocks.count; i-- > 0 && pass->blocks.items[i].keyword != KEY_PROC;)
        if (pass->blocks.items[i].keyword == KEY_WHILE)
            return &pass->blocks.items[i];
    return NULL;
}

static bool has_code_between(const Pass *pass, size_t first, size_t end) {
    for (size_t i = end; i-- > first;)
        if (pass->items.items[i].kind == ITEM_INSTRUCTION)
            return true;
    return false;
}

void add_break(Assembly *assembly, const Token *head) {
    OpenBlock *const loop = innermost_loop(&assembly->pass);
    expect_end(assembly, head + 1);
    if (!loop) {
        complain(assembly, head, "'%.*s' is in no 'while'", SHOWN(*head));
        return;
    }
    const bool continues = keyword_of(*head) == KEY_CONTINUE;
    int *const anchor = continues ? &loop->continue_anchor : &loop->break_anchor;
    if (*anchor == NONE)
        *anchor = new_anchor(assembly);
    /* At the very top of an endless loop it would jump to itself, and so fall through. */
    const Pass *const pass = &assembly->pass;
    const bool may_spin = continues && condition_outcome(loop->condition) == TEST_HOLDS;
    if (may_spin && !has_code_between(pass, loop->first_item, pass->items.count)) {
        const int next = new_anchor(assembly);
        add_item(assembly, jump_item(position_here(assembly, FORM_BREAK), next));
        add_anchor(assembly, next);
    }
    const bool is_in_if = loop < &pass->blocks.items[pass->blocks.count - 1];
    Item jump = jump_item(position_here(assembly, FORM_BREAK), *anchor);
    jump.keeps_instruction =
        may_spin && is_in_if && !has_code_between(pass, loop->first_item, loop[1].first_item);
    add_item(assembly, jump);
}
