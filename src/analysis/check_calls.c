/* Checks on subroutines: a jump that skips a call, and a result that nobody uses. */
#include "analysis/calls.h"
#include "analysis/checker.h"

typedef struct {
    int address, entry, back; /* of the jump, of the subroutine, and where it returns to */
    Set body, writes;
    bool acts; /* it requests or ends the run, so it matters even with no result */
} Call;

static Call describe_call(const Flow *flow, int address) {
    const Instruction *const code = flow->program->code;
    Call call = {.address = address,
                 .entry = fixed_jump_target(&code[address]),
                 .back = address + 1,
                 .body = flow_callee(flow, address)};
    FOR_EACH(pc, &call.body) {
        set_join(&call.writes, &flow->writes[pc]);
        call.acts |= is_interrupt(&code[pc], INT_REQUEST) || code[pc].opcode == OP_HLT;
    }
    return call;
}

/* Whether the label is stored as a return address. One that only jumps use was put at the return point for
 * their sake, so jumping to it is no mistake. */
static bool call_stores_label(const Program *program, const Call *call, int symbol) {
    for (int pc = 0; pc < call->address && symbol != NO_SYMBOL; pc++)
        if (program->code[pc].opcode == OP_MOV && !writes_pc(&program->code[pc]) &&
            program->positions[pc].symbols[1] == symbol)
            return true;
    return false;
}

/* The label that the jump was probably meant for: an unused one among the skipped lines, or else an unused
 * one nearby that is spelt almost like the target. */
static const Symbol *likely_label(const Program *program, int jump, const Call *call) {
    enum { MAX_GAP = 12 };
    const int target = program->positions[jump].symbols[is_branch(&program->code[jump]) ? 0 : 1];
    const Symbol *skipped = NULL;
    const Symbol *alike = NULL;
    for (size_t i = 0; i < program->symbols.count && call_stores_label(program, call, target); i++) {
        const Symbol *const label = &program->symbols.items[i];
        if (!label->is_label || label->used || label->address == 0 || label->address == jump + 1 ||
            label->address == call->back)
            continue;
        Nearest nearest = {.wanted = program->symbols.items[target].spelling};
        nearest_offer(&nearest, label->spelling);
        if (label->address > jump && label->address < call->back)
            skipped = label;
        else if (nearest.distance == 1 && abs(label->address - call->back) <= MAX_GAP)
            alike = label;
    }
    return skipped ? skipped : alike;
}

static uint64_t returned_meanings(const Flow *flow, const Call *call, int cell) {
    uint64_t meanings = 0;
    FOR_EACH(pc, &call->body)
        if (set_has(&flow->returns, pc))
            meanings |= flow->states[pc].cells[cell].meanings;
    return meanings;
}

static bool only_callee_writes(const Flow *flow, const Call *call, int cell) {
    for (int pc = 0; pc < flow->program->length; pc++)
        if (set_has(&flow->writes[pc], cell) && !set_has(&call->body, pc))
            return false;
    return true;
}

static int count_callers(const Flow *flow, const Call *call) {
    int count = 0;
    FOR_EACH(pc, &flow->calls)
        count += fixed_jump_target(&flow->program->code[pc]) == call->entry;
    return count;
}

/* A result that the code after the call reads, and that the jump leaves as another kind of value, or as
 * whatever some other call returned. */
static int missing_result(const Flow *flow, int jump, const Call *call) {
    const Set results = set_common(call->writes, &flow->live_in[call->back]);
    const Set read_next = set_common(results, &flow->reads[call->back]);
    FOR_EACH(cell, &read_next) {
        const uint64_t given = flow->states[jump].cells[cell].meanings;
        const uint64_t returned = returned_meanings(flow, call, cell);
        if ((!(given & returned) && !(given & PLAIN_NUMBER) && !(returned & PLAIN_NUMBER)) ||
            (jump < call->address && only_callee_writes(flow, call, cell) && count_callers(flow, call) > 1 &&
             !set_has(&flow->reads[jump], cell)))
            return cell;
    }
    return NO_CELL;
}

/* Jumping over a call on purpose is common, so a warning needs evidence of a mistake. */
static void check_jump(Checker *checker, int jump, const Call *call) {
    const Program *const program = checker->program;
    const Symbol *const meant = likely_label(program, jump, call);
    const int missing = missing_result(checker->flow, jump, call);
    const bool uses_result = set_meets(&call->writes, &checker->flow->live_in[call->back]);
    if (missing == NO_CELL && !(meant && uses_result))
        return;
    Text *const detail = phrase(checker);
    if (missing != NO_CELL)
        text_printf(detail, ", so %s does not hold its result", cell_phrase(checker, missing));
    if (meant)
        text_printf(detail, "; did you mean '%s' (line %s), which nothing uses?", meant->spelling,
                    span_line_name(program, meant->span).text);
    WARN(checker, CHECK_SKIPPED_CALL, operand_span(checker, jump, is_branch(&program->code[jump]) ? 0 : 1),
         "this jumps to %s, where the call to %s on line %s returns, without making the call%s",
         address_phrase(checker, call->back), address_phrase(checker, call->entry),
         program_line_name(program, call->address).text, text_string(detail));
    set_add(&checker->explained, jump);
}

/* A subroutine's result is what it stores just before it returns. Returns the cell of a result that the next
 * run does not need, or NO_CELL. */
static int unread_result(const Flow *flow, const Call *call) {
    int result = NO_CELL;
    FOR_EACH(pc, &call->body) {
        const int cell = set_single(&flow->writes[pc]);
        const int next =
            pc + 1 < flow->program->length ? fixed_jump_target(&flow->program->code[pc + 1]) : -1;
        const bool is_last = set_has(&flow->returns, pc + 1) || (next >= 0 && set_has(&flow->returns, next));
        if (cell >= 0 && is_last && flow->program->code[pc].opcode == OP_MOV &&
            flow->program->code[pc].operands[0].kind != OPERAND_INDIRECT &&
            !set_has(&flow->needed[0], cell) && !set_has(&flow->reads[pc + 1], cell))
            result = cell;
    }
    return result;
}

/* A call that stores several return addresses learns its result from which one is used. */
static bool has_several_exits(const Flow *flow, const Call *call) {
    const Instruction *const code = flow->program->code;
    Set exits = {{0}};
    for (int store = flow_call_start(flow, call->address); store < call->address; store++)
        FOR_EACH(pc, &call->body)
            if (code[store].opcode == OP_MOV && is_computed_jump(&code[pc]) &&
                same_operand(code[pc].operands[1], code[store].operands[0]))
                set_add(&exits, store);
    return set_size(&exits) > 1;
}

/* Another caller may use the result, so this asks whether this call makes any difference to the run. */
static void check_result(Checker *checker, const Call *call) {
    const Flow *const flow = checker->flow;
    const int result = unread_result(flow, call);
    Set results = {{0}};
    FOR_EACH(cell, &call->writes)
        if (cell >= REGISTER_COUNT || !is_pointer(checker->program, cell))
            set_add(&results, cell);
    if (call->acts || has_several_exits(flow, call) || result == NO_CELL ||
        set_meets(&results, &flow->needed[call->back]))
        return;
    WARN(checker, CHECK_UNUSED_RESULT, program_span(checker->program, call->address),
         "%s returns %s, but nothing after this call uses it; is a test of it missing?",
         address_phrase(checker, call->entry), cell_phrase(checker, result));
    FOR_EACH(pc, &call->body)
        if (set_single(&flow->writes[pc]) == result)
            set_add(&checker->explained, pc);
}

void check_calls(Checker *checker) {
    const Flow *const flow = checker->flow;
    const Set calls = set_common(flow->calls, &flow->reachable);
    FOR_EACH(address, &calls) {
        /* Where a call returns elsewhere, as to a loop's head, others jump there on purpose. */
        if (set_single(&flow->return_points[address]) != address + 1)
            continue;
        const Call call = describe_call(flow, address);
        if (call.back >= checker->program->length || !set_has(&flow->reachable, call.back))
            continue;
        FOR_EACH(pc, &flow->reachable)
            if (constant_target(&checker->program->code[pc]) == call.back && !set_has(&flow->returns, pc) &&
                !set_has(&flow->calls, pc) && !set_has(&call.body, pc) && pc != call.back)
                check_jump(checker, pc, &call);
        check_result(checker, &call);
    }
}
