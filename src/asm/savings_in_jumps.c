/* Savings in tests, jumps and calls. */
#include "asm/saving_search.h"

#include <string.h>

#include "asm/source_map.h"
#include "asm/vocabulary.h"

static Keyword keyword_at(const SavingSearch *search, int pc) {
    return keyword_of(lex(search->wide->positions[pc].written));
}

static Keyword next_keyword(const SavingSearch *search, int pc) {
    int line = 0;
    return keyword_of(next_statement(search, pc, &line));
}

static bool is_pseudo_jump(const SavingSearch *search, int pc) {
    const Keyword keyword = keyword_at(search, pc);
    return keyword == KEY_JNE || keyword == KEY_JLE || keyword == KEY_JGE;
}

static const char *target_phrase(SavingSearch *search, int jump) {
    return operand_phrase(search, jump, !is_branch(&search->wide->code[jump]));
}

/* A side of a branch as the source would write it, with `change` added to it. */
static const char *side_phrase(SavingSearch *search, int pc, int side, int change) {
    const Position *const position = &search->wide->positions[pc];
    const char *const written = operand_phrase(search, pc, side);
    const int from_written = change - (position->form == FORM_TEST ? position->offsets[side - 1] : 0);
    int64_t number = 0;
    if (!from_written)
        return written;
    Text *const text = new_phrase(search);
    if (parse_number(written, 0, UINT8_MAX, &number))
        text_printf(text, "%d", (int)number + from_written);
    else
        text_printf(text, strpbrk(written, "&|^<>?") ? "(%s) %c 1" : "%s %c 1", written,
                    from_written > 0 ? '+' : '-');
    return text->bytes;
}

/* A branch over a jump can be one branch the other way, if the CPU has that. Between two cells it has one
 * only by sending equal values the other way. */
static void propose_opposite_branch(SavingSearch *search, int pc) {
    const Instruction *const branch = &search->wide->code[pc];
    const int side = branch->operands[2].kind == OPERAND_CONSTANT ? 2 : 1;
    const bool has_constant = branch->operands[side].kind == OPERAND_CONSTANT;
    const int constant = branch->operands[side].value;
    Opcode opcode = branch->opcode == OP_JLT ? OP_JGT : OP_JLT;
    int change = has_constant ? ((opcode == OP_JLT) == (side == 2) ? 1 : -1) : 0;
    if (branch->opcode == OP_JEQ) {
        opcode = (constant == 0) == (side == 2) ? OP_JGT : OP_JLT;
        change = 0;
    }
    if (branch->opcode == OP_JEQ ? !has_constant || (constant != 0 && constant != UINT8_MAX)
                                 : has_constant && (uint8_t)(constant + change) != constant + change)
        return;
    if (search->wide->positions[pc].inverted && search->wide->positions[pc].comparison == OPERATOR_EQUAL) {
        opcode = OP_JEQ;
        change = 0;
    }
    const char *const what =
        keyword_at(search, pc) == KEY_IF ? "this 'if'" : lines_phrase(search, pc, pc + 1);
    Proposal *const proposal =
        propose(search, pc, pc + 1, 1, "replace %s with '%s %s, %s, %s'%s", what, opcodes[opcode].name,
                target_phrase(search, pc + 1), side_phrase(search, pc, 1, side == 1 ? change : 0),
                side_phrase(search, pc, 2, side == 2 ? change : 0),
                has_constant ? "" : ", if equal values need not jump");
    proposal->saving.changes_moves = !has_constant;
}

/* Another `hlt`, or `ret` of the same proc, that can be given a label and will stay; or -1. */
static int twin_of(const SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    for (int other = wide->length; other-- > 0;)
        if (other != pc && same_instruction(wide, pc, other) &&
            wide->positions[other].proc == wide->positions[pc].proc &&
            wide->positions[other].span.site == wide->positions[pc].span.site &&
            search->map.facts[other].is_reachable &&
            (other < 2 || wide->positions[other - 2].form != FORM_TEST ||
             wide->positions[other - 1].target != other + 1))
            return other;
    return -1;
}

/* An `if` that the CPU has no opposite branch for: a branch into its lines, and a jump past them. */
static void propose_for_long_test(SavingSearch *search, int pc) {
    static const char *const neighbours[NO_OPERATOR] = {[OPERATOR_LESS] = "<=",
                                                        [OPERATOR_AT_MOST] = "<",
                                                        [OPERATOR_GREATER] = ">=",
                                                        [OPERATOR_AT_LEAST] = ">"};
    const WideCode *const wide = search->wide;
    const Position *const test = &wide->positions[pc];
    const int body = pc + 2;
    const Keyword after = next_keyword(search, body);
    int line = 0;
    next_statement(search, pc, &line);
    const char *const rest = after == KEY_ELSE ? ", keeping the lines of its else" : "";
    const bool is_lone = (after == KEY_ENDIF || after == KEY_ELSE) &&
                         line == wide->positions[body].span.line && !test->clause && !test->inverted &&
                         wide->positions[pc + 1].target == body + 1 &&
                         search->map.facts[body].jumps_here == 1 && !search->map.facts[body].is_stored &&
                         wide->positions[body].span.site == test->span.site;
    const bool ends = wide->code[body].opcode == OP_HLT || wide->positions[body].form == FORM_RETURN;
    const char *const name = opcodes[wide->code[pc].opcode].name;
    if (is_lone && is_written(search, body) && always_jumps(wide, body) &&
        wide->positions[body].target != pc) {
        propose(search, pc, body, 2, "replace this 'if' with '%s %s, %s, %s'%s", name,
                target_phrase(search, body), side_phrase(search, pc, 1, 0), side_phrase(search, pc, 2, 0),
                rest);
    } else if (is_lone && ends && twin_of(search, body) >= 0) {
        const int twin = twin_of(search, body);
        propose(search, pc, body, 2, "label %s, and replace this 'if' with '%s LABEL, %s, %s'%s",
                lines_phrase(search, twin, twin), name, side_phrase(search, pc, 1, 0),
                side_phrase(search, pc, 2, 0), rest)
            ->relies_on = twin;
    } else if (neighbours[test->comparison]) {
        propose(search, pc, pc + 1, 1, "write '%s %s %s', if equal values may go the other way",
                operand_phrase(search, pc, 1), neighbours[test->comparison], operand_phrase(search, pc, 2))
            ->saving.changes_moves = true;
    }
}

static void propose_for_test(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Position *const test = &wide->positions[pc];
    if (!is_branch(&wide->code[pc]) || !has_written_sides(test) || !goes_on(wide, pc) ||
        test->target != pc + 2 || !is_straight(search, pc, pc + 1) || !always_jumps(wide, pc + 1) ||
        test[1].target == pc || test[1].target == pc + 2)
        return;
    const bool is_if = test->form == FORM_TEST && (keyword_at(search, pc) == KEY_IF || test->clause);
    if (is_if && test[1].statement == test->statement && pc + 2 < wide->length)
        propose_for_long_test(search, pc);
    else if (is_pseudo_jump(search, pc) ||
             (is_written(search, pc + 1) &&
              (is_written(search, pc) ||
               (is_if && !test->clause && test->inverted && next_keyword(search, pc + 1) == KEY_ENDIF))))
        propose_opposite_branch(search, pc);
}

static void propose_for_jump_to_next(SavingSearch *search, int pc) {
    const Position *const here = &search->wide->positions[pc];
    if (here->target == pc + 1 && is_written(search, pc) && pc + 1 < search->wide->length &&
        here[1].statement > here->statement && here[1].span.site == here->span.site &&
        here[1].proc == here->proc && next_keyword(search, pc) != KEY_ELSE &&
        next_keyword(search, pc) != KEY_ENDWHILE)
        propose(search, pc, pc, 1, "this jumps to the next line; delete it");
}

static void propose_for_jump_to_jump(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Position *const here = &wide->positions[pc];
    if (pc == 0 || !is_written(search, pc) || !always_jumps(wide, pc) || goes_on(wide, pc - 1) ||
        search->map.facts[pc].is_stored)
        return;
    int first = -1;
    for (int from = wide->length; from-- > 0;) {
        const Position *const jump = &wide->positions[from];
        if (jump->target != pc)
            continue;
        if (!jump->names_label == !search->map.has_numbers || jump->form == FORM_CALL ||
            jump->form == FORM_TAIL_CALL || from == here->target || jump->proc != here->proc ||
            jump->span.site != here->span.site)
            return;
        first = from;
    }
    if (first < 0)
        return;
    Proposal *const proposal =
        propose(search, pc, pc, 1, "make %s%s jump straight to %s, and delete this jump",
                lines_phrase(search, first, first),
                search->map.facts[pc].jumps_here > 1 ? " and the others that come here" : "",
                target_phrase(search, pc));
    proposal->relies_on = MIN(here->target, wide->length - 1);
    for (int from = 0; from < wide->length; from++)
        if (wide->positions[from].target == pc)
            PUSH(proposal->needs, (AddressRange){from, from});
}

static bool can_return(const WideCode *wide, int proc) {
    for (int pc = 0; pc < wide->length; pc++)
        if (wide->positions[pc].proc == proc &&
            (wide->positions[pc].form == FORM_RETURN || wide->positions[pc].form == FORM_TAIL_CALL))
            return true;
    return false;
}

/* `pc` stores the return address. */
static void propose_tail_call(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Position *const store = &wide->positions[pc];
    const int back = pc + 2;
    if (store->label_value != back || back == wide->length || !is_straight(search, pc, pc + 1) ||
        !always_jumps(wide, pc + 1) || search->map.facts[back].jumps_here ||
        store[2].span.site != store->span.site || !is_computed_jump(&wide->code[back]))
        return;
    for (int other = 0; other < wide->length; other++)
        if (other != pc && wide->positions[other].label_value == back)
            return;
    const int callee = wide->positions[MIN(store[1].target, wide->length - 1)].proc;
    if (store->form == FORM_CALL && store[2].form == FORM_RETURN && can_return(wide, callee) &&
        next_keyword(search, pc) == KEY_RET)
        propose(search, pc, back, 1, "replace this call and its ret with 'jmp %s'",
                target_phrase(search, pc + 1));
    else if (is_written(search, pc) && is_written(search, back) && wide->code[pc].opcode == OP_MOV &&
             search->map.unknown_jump < 0 &&
             !same_operand(wide->code[pc].operands[0], wide->code[back].operands[1]))
        propose(search, pc, back, 1, "pass the return address on, with 'mov %s, %s', and delete %s",
                operand_phrase(search, pc, 0), operand_phrase(search, back, 1),
                lines_phrase(search, back, back));
}

/* `pc` is the jump of a call. */
static void propose_inlining(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Position *const call = &wide->positions[pc];
    if (call->form != FORM_CALL || call->target < 0 || call->target >= wide->length)
        return;
    const int proc = wide->positions[call->target].proc;
    int last = call->target;
    for (int other = 0; other < wide->length; other++) {
        const Position *const position = &wide->positions[other];
        const int named = MAX(position->target, position->label_value);
        if (position->proc == proc)
            last = other;
        if (position->proc == proc ? position->form == FORM_TAIL_CALL
                                   : other != pc && position->form != FORM_FILL && named >= 0 &&
                                         named < wide->length && wide->positions[named].proc == proc)
            return;
    }
    const bool ends_with_ret = wide->positions[last].form == FORM_RETURN &&
                               wide->positions[last].span.site == wide->positions[call->target].span.site;
    Proposal *const proposal = propose(search, pc - 1, pc, 2 + ends_with_ret,
                                       "%s is called only here; make it a macro above this line, without its "
                                       "last ret, and let any other ret jump to its end",
                                       wide->program->symbols.items[proc].local);
    for (int other = call->target; other <= last; other++)
        if (wide->positions[other].form == FORM_RETURN)
            PUSH(proposal->needs, (AddressRange){other, other});
}

void propose_for_jumps(SavingSearch *search, int pc) {
    propose_for_test(search, pc);
    propose_for_jump_to_next(search, pc);
    propose_for_jump_to_jump(search, pc);
    propose_tail_call(search, pc);
    propose_inlining(search, pc);
}
