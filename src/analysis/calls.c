/* A call is a jump, just after a move that stores a return address in some cell, its slot:
 *
 *     mov [9], back
 *     mov pc, sub
 *   back:
 *
 * A return is a computed jump, `mov pc, [9]`, or a link in a chain of tests, `jeq back, [9], back`. The
 * stored address is usually the next one. Any other counts only if it can be followed to a return. */
#include "analysis/calls.h"

enum { CALL_SEQUENCE = 4 }; /* how far before its jump a call may store the return address */
enum { STACK = CELL_COUNT };

static bool is_control(const Instruction *instruction) {
    return is_branch(instruction) || writes_pc(instruction) || instruction->opcode == OP_HLT;
}

static bool stores_label(const Program *program, int pc) {
    const int symbol = program->positions[pc].symbols[1];
    return program->positions[pc].form == FORM_CALL ||
           (symbol != NO_SYMBOL && program->symbols.items[symbol].is_label);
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
static bool stores_next_address(const Flow *flow, int pc, int jump) {
    const Program *const program = flow->program;
    const Instruction *const store = &program->code[pc];
    return same_operand(store->operands[1], (Operand){OPERAND_CONSTANT, (uint8_t)(jump + 1)}) &&
           (stores_label(program, pc) || has_way_back(flow, jump + 1, store->operands[0]));
}

/* The constant or the offset from pc that the move at `pc` has left in its slot by `jump`, or -1. */
static int stored_address(const Program *program, int pc, int jump) {
    const Operand slot = program->code[pc].operands[0];
    const Operand source = program->code[pc].operands[1];
    int address = source.kind == OPERAND_PC ? pc : source.value;
    if (source.kind != OPERAND_PC && source.kind != OPERAND_CONSTANT)
        return -1;
    for (const Instruction *later = &program->code[pc + 1]; later < &program->code[jump]; later++) {
        const bool adjusts = (later->opcode == OP_ADD || later->opcode == OP_SUB) &&
                             later->operands[1].kind == OPERAND_CONSTANT;
        if (later->opcode == OP_INT || !same_operand(later->operands[0], slot))
            continue;
        if (!adjusts)
            return slot.kind == OPERAND_INDIRECT ? address : -1; /* a stack has moved on to its next cell */
        address = (uint8_t)isa_compute(later->opcode, address, later->operands[1].value);
    }
    return address;
}

/* The cell that an operand names. All the cells that are reached through registers count as one, STACK, which
 * no write clears. */
static int holder_of(Operand operand) {
    return operand.kind == OPERAND_INDIRECT ? STACK : operand_cell(operand, NULL);
}

static bool holds(const Set *holders, Operand operand) {
    return holder_of(operand) != NO_CELL && set_has(holders, holder_of(operand));
}

static Set holders_after(Set holders, const Instruction *instruction) {
    const Access access = instruction_access(instruction);
    const bool copies = instruction->opcode == OP_MOV && holds(&holders, instruction->operands[1]);
    for (int i = 0; i < access.write_count; i++)
        if (copies)
            set_add(&holders, holder_of(access.writes[i]));
        else if (access.writes[i].kind != OPERAND_INDIRECT)
            set_remove(&holders, holder_of(access.writes[i]));
    return holders;
}

/* Follows the cells that hold `address` from the jump's target on, and returns whether some return uses one.
 * A bare number can match a `jeq N, SLOT, N` by chance, so that form counts only for a label. */
static bool returns_by(const Flow *flow, int jump, Operand slot, int address, bool is_label) {
    const Program *const program = flow->program;
    Set holders[MAX_INSTRUCTIONS] = {{{0}}};
    Set pending = set_of(fixed_jump_target(&program->code[jump]));
    holders[set_next(&pending, 0)] = set_of(holder_of(slot));
    for (int pc = 0; (pc = set_next(&pending, 0)) < program->length;) {
        const Instruction *const instruction = &program->code[pc];
        set_remove(&pending, pc);
        if (may_return_to(flow, pc, address) && (is_label || !is_branch(instruction)) &&
            (holds(&holders[pc], instruction->operands[1]) ||
             (is_branch(instruction) && holds(&holders[pc], instruction->operands[2]))))
            return true;
        const Set after = holders_after(holders[pc], instruction);
        Set next = set_size(&flow->successors[pc]) > MAX_RESOLVED_TARGETS ? (Set){{0}} : flow->successors[pc];
        set_join(&next, &flow->return_points[pc]);
        FOR_EACH(to, &next)
            if (to < program->length && set_join(&holders[to], &after))
                set_add(&pending, to);
    }
    return false;
}

static bool is_proved(const Flow *flow) {
    return set_size(&flow->reachable) && !set_size(&flow->observed) && !set_size(&flow->unresolved);
}

/* A call may return anywhere, such as to the head of a loop, but that is believed only if a return uses the
 * stored address. A value pushed on a stack needs more evidence, because it could be an argument, or a pc
 * that the callee will add to. */
static bool stores_other_address(const Flow *flow, int pc, int jump, int address) {
    const Program *const program = flow->program;
    const Operand *const operands = program->code[pc].operands;
    const bool is_address =
        operands[1].kind == OPERAND_PC ? address != pc : stores_label(program, pc) || is_proved(flow);
    return address >= 0 && address != fixed_jump_target(&program->code[jump]) &&
           (operands[0].kind != OPERAND_INDIRECT || is_address) &&
           returns_by(flow, jump, operands[0], address, stores_label(program, pc));
}

int flow_call_start(const Flow *flow, int call) {
    int start = call;
    while (start > MAX(call - CALL_SEQUENCE, 0) && !is_control(&flow->program->code[start - 1]))
        start--;
    return start;
}

Set flow_next_in_frame(const Flow *flow, int pc) {
    if (set_has(&flow->calls, pc))
        return flow->return_points[pc];
    if (!set_has(&flow->returns, pc))
        return flow->successors[pc];
    return is_branch(&flow->program->code[pc]) ? set_of(pc + 1) : (Set){{0}};
}

Set flow_reach_in_frame(const Flow *flow, Set from, const Set *barred) {
    Set reached = {{0}};
    for (int pc = 0; (pc = set_next(&from, 0)) < flow->program->length;) {
        const Set next = set_without(flow_next_in_frame(flow, pc), barred);
        set_add(&reached, pc);
        set_join(&from, &next);
        from = set_without(from, &reached);
    }
    return reached;
}

bool flow_leads(const Flow *flow, int from, int to) {
    Set reached = set_of(from);
    for (int pc = from; pc < to; pc = set_next(&reached, pc + 1))
        if (!set_has(&flow->returns, pc))
            set_join(&reached, set_has(&flow->calls, pc) ? &flow->return_points[pc] : &flow->successors[pc]);
    return set_has(&reached, to);
}

/* Empty if the jump is not a call. If the call stores the next address, any other that it stores is an
 * argument. */
static Set find_return_points(const Flow *flow, int jump) {
    const Program *const program = flow->program;
    const int target = fixed_jump_target(&program->code[jump]);
    Set points = {{0}};
    if (target >= 0 && program->positions[jump].form == FORM_CALL)
        return set_of(jump + 1);
    if (target < 0 || target == jump || program->positions[jump].form != FORM_WRITTEN)
        return points;
    for (int pc = jump - 1; pc >= flow_call_start(flow, jump); pc--) {
        if (program->code[pc].opcode != OP_MOV)
            continue;
        const int address = stored_address(program, pc, jump);
        if (target != jump + 1 && stores_next_address(flow, pc, jump))
            return set_of(jump + 1);
        if (address != jump + 1 && stores_other_address(flow, pc, jump, address))
            set_add(&points, address);
        else if (target != jump + 1 && program->code[pc].operands[1].kind == OPERAND_PC)
            return set_of(jump + 1);
    }
    return points;
}

/* The search for one call's return passes over the calls inside it, so each round may find more. */
void flow_find_calls(Flow *flow) {
    const Program *const program = flow->program;
    Set points = {{0}};
    for (bool grew = true; grew;) {
        grew = false;
        for (int pc = 0; pc < program->length; pc++) {
            const Set found = find_return_points(flow, pc);
            grew |= set_join(&flow->return_points[pc], &found);
            set_join(&points, &found);
            if (set_size(&found))
                set_add(&flow->calls, pc);
        }
    }
    for (int pc = 0; pc < program->length; pc++)
        FOR_EACH(point, &points) {
            const bool ends_chain = pc > 0 && set_has(&flow->returns, pc - 1) &&
                                    is_branch(&program->code[pc - 1]) &&
                                    fixed_jump_target(&program->code[pc]) == point;
            if (may_return_to(flow, pc, point) || ends_chain)
                set_add(&flow->returns, pc);
        }
}

Set flow_callee(const Flow *flow, int call) {
    Set body = {{0}};
    Set points = {{0}};
    Set pending = set_of(fixed_jump_target(&flow->program->code[call]));
    FOR_EACH(pc, &flow->calls)
        set_join(&points, &flow->return_points[pc]);
    for (int pc = 0; (pc = set_next(&pending, 0)) < flow->program->length;) {
        set_remove(&pending, pc);
        set_add(&body, pc);
        Set next = flow->successors[pc];
        set_join(&next, &flow->return_points[pc]);
        FOR_EACH(to, &next)
            if (!set_has(&body, to) && !(set_has(&flow->returns, pc) && set_has(&points, to)))
                set_add(&pending, to);
    }
    return body;
}

/* A frame ends when control reaches its return point, or that of a frame outside it. */
void flow_find_frames(const Flow *flow, const RunPath *run, int16_t *frames) {
    const uint8_t *const pcs = run->addresses;
    frames[0] = OUTERMOST;
    for (int step = 1; step < run->steps; step++) {
        const bool calls = set_has(&flow->calls, pcs[step - 1]);
        const bool has_entered = calls && fixed_jump_target(&flow->program->code[pcs[step - 1]]) == pcs[step];
        frames[step] = (int16_t)(calls ? step - 1 : frames[step - 1]);
        for (int frame = frames[step]; frame != OUTERMOST && !has_entered; frame = frames[frame])
            if (set_has(&flow->return_points[pcs[frame]], pcs[step])) {
                frames[step] = frames[frame];
                break;
            }
    }
}
