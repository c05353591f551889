#include "timeline/effect.h"

static bool writes_nothing(const Game *game, const Instruction *instruction, const Cpu *cpu) {
    if (instruction->opcode == OP_DIV)
        return operand_value(instruction->operands[1], cpu->pc, cpu->cells) == 0;
    if (is_interrupt(instruction, INT_LAMBDAMAN))
        return !game->view.has_lambdaman;
    return instruction->opcode == OP_INT &&
           interrupts[instruction->operands[0].value].in[CELL_A] == MEANS_GHOST &&
           cpu->cells[CELL_A] >= game->view.ghost_count;
}

Effect effect_of(const Game *game, int ghost) {
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    const Instruction *const instruction = &game_program(game, ghost)->code[cpu->pc];
    const Access access = instruction_access(instruction);
    Effect effect = {0};
    for (int i = 0; i < access.read_count; i++)
        set_add(&effect.reads, operand_cell(access.reads[i], cpu->cells));
    if (writes_nothing(game, instruction, cpu))
        return effect;
    for (int i = 0; i < access.write_count; i++)
        set_add(&effect.writes, operand_cell(access.writes[i], cpu->cells));
    return effect;
}
