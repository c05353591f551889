#include "analysis/best_so_far.h"

/* The operand of the branch, 1 or 2, that is soon copied over the other on the way from that address; or 0.
 */
static int side_kept(const Program *program, const Instruction *branch, int pc) {
    enum { SOON = 5 };
    for (int steps = 0; steps < SOON && pc < program->length; steps++) {
        const Instruction *const next = &program->code[pc];
        for (int side = 1; side <= 2 && next->opcode == OP_MOV; side++)
            if (same_operand(next->operands[1], branch->operands[side]) &&
                same_operand(next->operands[0], branch->operands[3 - side]))
                return side;
        if (fixed_jump_target(next) >= 0)
            pc = fixed_jump_target(next);
        else if (is_branch(next) || writes_pc(next) || next->opcode == OP_HLT)
            break;
        else
            pc++;
    }
    return 0;
}

BestEnd end_kept(const Program *program, int pc) {
    const Instruction *const branch = &program->code[pc];
    const int if_taken = side_kept(program, branch, branch->operands[0].value);
    const int otherwise = side_kept(program, branch, pc + 1);
    if (!if_taken == !otherwise)
        return BEST_UNKNOWN;
    const bool first_is_less = (branch->opcode == OP_JLT) == (if_taken != 0);
    const bool keeps_first = if_taken + otherwise == 1;
    return first_is_less == keeps_first ? BEST_LEAST : BEST_GREATEST;
}
