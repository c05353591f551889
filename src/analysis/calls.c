/* The CPU has no stack, so authors store a return address by hand. This finds their calls and returns. */
#include "analysis/flow.h"

enum { CALL_SEQUENCE = 4 };

static bool is_control(const Instruction *instruction) {
    return is_branch(instruction) || writes_pc(instruction) || instruction->opcode == OP_HLT;
}

/* A computed jump, or a link of a chain of `jeq N, SLOT, N`. */
static bool may_return_to(const Flow *flow, int pc, int address) {
    const Instruction *const instruction = &flow->program->code[pc];
    const Operand constant = {OPERAND_CONSTANT, (uint8_t)address};
    if (is_computed_jump(instruction))
        return !set_has(&flow->reachable, pc) || set_has(&flow->successors[pc], address);
    return instruction->opcode == OP_JEQ && same_operand(instruction->operands[0], constant) &&
           same_operand(instruction->operands[1], constant) !=
               same_operand(instruction->operands[2], constant);
}

/* The last link of a chain is often a plain jump, so any chain on the same cell will do. */
static bool has_way_back(const Flow *flow, int address, Operand slot) {
    for (int pc = 0; pc < flow->program->length; pc++) {
        const Instruction *const instruction = &flow->program->code[pc];
        if (may_return_to(flow, pc, address) ||
            (instruction->opcode == OP_JEQ && same_operand(instruction->operands[1], slot) &&
             may_return_to(flow, pc, instruction->operands[0].value)))
            return true;
    }
    return false;
}

/* A bare number can equal the next address by chance, so it counts only if something returns there. */
static bool is_call(const Flow *flow, int jump) {
    const Program *const program = flow->program;
    const int target = fixed_jump_target(&program->code[jump]);
    if (target < 0 || target == jump || target == jump + 1)
        return false;
    for (int pc = jump - 1; pc >= MAX(jump - CALL_SEQUENCE, 0) && !is_control(&program->code[pc]); pc--) {
        const Instruction *const store = &program->code[pc];
        const int symbol = program->positions[pc].symbols[1];
        if (store->opcode == OP_MOV && store->operands[1].kind == OPERAND_PC)
            return true;
        if (store->opcode == OP_MOV &&
            same_operand(store->operands[1], (Operand){OPERAND_CONSTANT, (uint8_t)(jump + 1)}) &&
            ((symbol != NO_SYMBOL && program->symbols.items[symbol].is_label) ||
             has_way_back(flow, jump + 1, store->operands[0])))
            return true;
    }
    return false;
}

void flow_find_calls(Flow *flow) {
    const Program *const program = flow->program;
    for (int pc = 0; pc < program->length; pc++)
        if (is_call(flow, pc))
            set_add(&flow->calls, pc);
    for (int pc = 0; pc < program->length; pc++)
        FOR_EACH(call, &flow->calls) {
            const bool ends_chain = pc > 0 && set_has(&flow->returns, pc - 1) &&
                                    is_branch(&program->code[pc - 1]) &&
                                    fixed_jump_target(&program->code[pc]) == call + 1;
            if (may_return_to(flow, pc, call + 1) || ends_chain)
                set_add(&flow->returns, pc);
        }
}

Set flow_callee(const Flow *flow, int call) {
    Set body = {{0}};
    Set pending = set_of(fixed_jump_target(&flow->program->code[call]));
    for (int pc = 0; (pc = set_next(&pending, 0)) < flow->program->length;) {
        set_remove(&pending, pc);
        set_add(&body, pc);
        Set next = flow->successors[pc];
        if (set_has(&flow->calls, pc))
            set_add(&next, pc + 1);
        FOR_EACH(to, &next)
            if (!set_has(&body, to) &&
                !(set_has(&flow->returns, pc) && to > 0 && set_has(&flow->calls, to - 1)))
                set_add(&pending, to);
    }
    return body;
}
