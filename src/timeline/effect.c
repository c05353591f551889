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

static void add_cells(Set *cells, const Operand *operands, int count, const Cpu *cpu) {
    for (int i = 0; i < count; i++) {
        const int cell = operand_cell(operands[i], cpu->cells);
        if (cell != NO_CELL)
            set_add(cells, cell);
    }
}

Effect effect_of(const Game *game, int ghost) {
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    const Instruction *const instruction = &game_program(game, ghost)->code[cpu->pc];
    const Access access = instruction_access(instruction);
    Effect effect = {0};
    add_cells(&effect.reads, access.reads, access.read_count, cpu);
    if (!writes_nothing(game, instruction, cpu))
        add_cells(&effect.writes, access.writes, access.write_count, cpu);
    return effect;
}
