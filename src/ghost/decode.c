/* Turns instructions into slots, and picks for each the handler that runs the most instructions at once. No
 * group is fused across a trap. cpu.c explains blocks and credit. */

#include "ghost/kinds.h"

static SlotKind kind_of_interrupt(int number, bool printing) {
    if (number == INT_PRINT && printing)
        return KIND_PRINT;
    return number == INT_SQUARE ? KIND_SQUARE : KIND_INT;
}

static SlotKind kind_of_operation(const Slot *slot) {
    static const SlotKind direct[OPCODE_COUNT] = {
        [OP_MOV] = KIND_MOV, [OP_ADD] = KIND_ADD, [OP_SUB] = KIND_SUB, [OP_MUL] = KIND_MUL,
        [OP_DIV] = KIND_DIV, [OP_AND] = KIND_AND, [OP_OR] = KIND_OR,   [OP_XOR] = KIND_XOR,
        [OP_JLT] = KIND_JLT, [OP_JEQ] = KIND_JEQ, [OP_JGT] = KIND_JGT, [OP_HLT] = KIND_HALT,
    };
    if (slot->left_indirect == slot->right_indirect)
        return slot->left_indirect ? KIND_INDIRECT : direct[slot->opcode];
    if (slot->opcode == OP_MOV)
        return slot->left_indirect ? KIND_STORE : KIND_LOAD;
    return slot->opcode == OP_ADD && slot->right_indirect ? KIND_ADD_LOAD : KIND_INDIRECT;
}

static Slot decode_slot(const Code *code, const Instruction *instruction, int pc) {
    const Operand *const operands = instruction->operands + is_branch(instruction);
    const bool by_one = instruction->opcode == OP_INC || instruction->opcode == OP_DEC;
    const Operand right = by_one ? (Operand){OPERAND_CONSTANT, 1} : operands[1];
    const int fixed = fixed_jump_target(instruction);
    const uint8_t target = fixed >= 0 ? (uint8_t)fixed : instruction->operands[0].value;
    Slot slot = {
        .target = &code->slots[isa_jump((uint8_t)pc, target)],
        .left = operand_slot(operands[0], pc),
        .right = operand_slot(right, pc),
        .opcode = instruction->opcode,
        .left_indirect = operands[0].kind == OPERAND_INDIRECT,
        .right_indirect = right.kind == OPERAND_INDIRECT,
    };
    if (by_one)
        slot.opcode = instruction->opcode == OP_INC ? OP_ADD : OP_SUB;
    if (instruction->opcode == OP_INT) {
        slot.left = operands[0].value;
        slot.kind = (uint8_t)kind_of_interrupt(slot.left, code->printer.print);
    } else if (fixed >= 0) {
        slot.kind = KIND_JUMP;
    } else if (writes_pc(instruction)) {
        slot.kind = slot.right_indirect ? KIND_INDIRECT_RETURN : KIND_RETURN;
        slot.target = code->slots;
    } else {
        slot.kind = (uint8_t)kind_of_operation(&slot);
    }
    return slot;
}

static int16_t count_block_steps(const Slot *slot) {
    switch (slot->kind) {
    case KIND_PAST_END:
    case KIND_WRAP: return 0;
    case KIND_JUMP:
    case KIND_RETURN:
    case KIND_INDIRECT_RETURN:
    case KIND_HALT: return 1;
    default: return (int16_t)(slot[1].block_steps + 1);
    }
}

/* One or two slots that a handler treats as one kind. */
typedef struct {
    SlotKind kind;
    const Slot *next; /* the slot that can run in the same handler, or null */
} Unit;

static Unit unit_at(const Slot *slot) {
    static const SlotKind after_mov[KIND_WRAP + 1] = {[KIND_ADD] = KIND_SET_ADD,
                                                      [KIND_SUB] = KIND_SET_SUB,
                                                      [KIND_AND] = KIND_SET_AND,
                                                      [KIND_ADD_LOAD] = KIND_SET_ADD_LOAD};
    if (!slot)
        return (Unit){KIND_NONE, NULL};
    Unit unit = {slot->kind, slot->kind == KIND_JUMP ? slot->target : slot + 1};
    if (slot->kind == KIND_MOV && after_mov[slot[1].kind] && slot[1].left == slot->left && !slot[1].trapped)
        unit = (Unit){after_mov[slot[1].kind], slot + 2};
    if (slot->kind == KIND_SQUARE && (slot[1].kind == KIND_JEQ || slot[1].kind == KIND_JGT) &&
        slot[1].left == CELL_A && !slot[1].trapped)
        unit = (Unit){slot[1].kind == KIND_JEQ ? KIND_SQUARE_JEQ : KIND_SQUARE_JGT, slot + 2};
    if (unit.kind >= LEADING_KINDS || unit.next->kind >= FUSED_KINDS || unit.next->trapped)
        unit.next = NULL;
    return unit;
}

static Handler *handler_of(const Slot *slot) {
    if (slot->kind >= FUSED_KINDS)
        return run_alone;
    const Unit first = unit_at(slot);
    const Unit second = unit_at(first.next);
    if (!first.next)
        return fused_handlers[KIND_NONE][KIND_NONE][first.kind];
    if (!second.next || first.kind >= PREFIX_KINDS)
        return fused_handlers[KIND_NONE][first.kind][second.kind];
    return fused_handlers[first.kind][second.kind][unit_at(second.next).kind];
}

static Handler *trap_handler(const Slot *slot, const Guard *guard) {
    if (!guard)
        return run_trap;
    if (guard->needs_wrap && opcode_sums(slot->opcode) && !slot->left_indirect)
        return run_guarded_sum;
    return guard->table ? run_table_guard : run_guard;
}

void code_decode(Code *code, const Instruction *instructions, int length, const Traps *traps,
                 Printer printer) {
    code->length = length;
    code->printer = printer;
    for (int pc = MAX_INSTRUCTIONS; pc >= 0; pc--) {
        Slot *const slot = &code->slots[pc];
        const Slot outside = {.kind = pc == MAX_INSTRUCTIONS ? KIND_WRAP : KIND_PAST_END,
                              .target = code->slots};
        *slot = pc < length ? decode_slot(code, &instructions[pc], pc) : outside;
        slot->pc = (uint8_t)pc;
        slot->block_steps = count_block_steps(slot);
        slot->trapped = traps && pc < length && traps->at[pc];
    }
    for (int pc = 0; pc <= MAX_INSTRUCTIONS; pc++) {
        Slot *const slot = &code->slots[pc];
        slot->jump_charge = (int16_t)(slot->target->block_steps - slot->block_steps + (pc < length));
        slot->handler = handler_of(slot);
        if (traps && slot->trapped) {
            code->guarded[pc].guard = traps->guards[pc];
            code->guarded[pc].handler = slot->handler;
            slot->handler = trap_handler(slot, traps->guards[pc]);
        }
    }
}
