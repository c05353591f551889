#include "analysis/values.h"

#include <string.h>

#include "ghost/view.h"

enum { MAX_PAIRS = 2048, COORDINATES = 1 << MEANS_X | 1 << MEANS_Y };

inline bool fact_join(Fact *fact, const Fact *other) {
    const bool fresh = other->meanings & ~fact->meanings;
    fact->meanings |= other->meanings;
    return set_join(&fact->values, &other->values) || fresh;
}

/* Most cells are the same on both sides, and comparing is quicker than joining. */
bool state_join(State *state, const State *other) {
    enum { BLOCK = 8 };
    _Static_assert(CELL_COUNT % BLOCK == 0, "the blocks cover the cells");
    bool grew = false;
    for (int first = 0; first < CELL_COUNT; first += BLOCK)
        if (memcmp(&state->cells[first], &other->cells[first], BLOCK * sizeof(Fact)) != 0)
            for (int cell = first; cell < first + BLOCK; cell++)
                grew |= fact_join(&state->cells[cell], &other->cells[cell]);
    return grew;
}

Set state_cells(const State *state, Operand operand) {
    Set cells = {{0}};
    if (operand.kind == OPERAND_INDIRECT) {
        FOR_EACH(address, &state->cells[operand.value].values)
            set_add(&cells, CELL_MEMORY + address);
    } else if (operand_cell(operand, NULL) != NO_CELL) {
        set_add(&cells, operand_cell(operand, NULL));
    }
    return cells;
}

Fact state_read(const State *state, Operand operand, int pc) {
    if (operand.kind == OPERAND_CONSTANT || operand.kind == OPERAND_PC)
        return (Fact){set_of(operand.kind == OPERAND_PC ? pc : operand.value), PLAIN_NUMBER};
    if (operand.kind != OPERAND_INDIRECT)
        return state->cells[operand_cell(operand, NULL)];
    const Set cells = state_cells(state, operand);
    Fact fact = {0};
    FOR_EACH(cell, &cells)
        fact_join(&fact, &state->cells[cell]);
    return fact;
}

static void write_fact(State *state, Operand operand, const Fact *fact, bool surely) {
    const Set cells = state_cells(state, operand);
    const bool replaces = surely && set_size(&cells) == 1;
    FOR_EACH(cell, &cells) {
        if (replaces)
            state->cells[cell] = *fact;
        else
            fact_join(&state->cells[cell], fact);
    }
}

static Set compute_values(Opcode opcode, const Set *left, const Set *right) {
    if (set_size(left) * set_size(right) > MAX_PAIRS)
        return ANY_BYTE;
    Set results = {{0}};
    FOR_EACH(y, right)
        FOR_EACH(x, left)
            if (opcode != OP_DIV || y != 0)
                set_add(&results, (uint8_t)isa_compute(opcode, x, y));
    return results;
}

/* A coordinate plus an offset is still a coordinate. Any other sum is just a number. */
static uint64_t compute_meanings(Opcode opcode, uint64_t left, uint64_t right) {
    if (!opcode_sums(opcode) || right != PLAIN_NUMBER)
        return PLAIN_NUMBER;
    return (left & COORDINATES) | (left & ~(uint64_t)COORDINATES ? PLAIN_NUMBER : 0);
}

bool state_answers(const State *state, int interrupt) {
    const Fact *const a = &state->cells[CELL_A];
    if (interrupts[interrupt].in[CELL_A] == MEANS_GHOST)
        return a->meanings == 1 << MEANS_GHOST || set_single(&a->values) == 0;
    return interrupt != INT_LAMBDAMAN;
}

static void execute_interrupt(State *state, int number) {
    static const int ranges[MEANING_COUNT] = {
        [MEANS_X] = MAX_SIDE,
        [MEANS_Y] = MAX_SIDE,
        [MEANS_DIRECTION] = DIRECTION_COUNT,
        [MEANS_GHOST] = MAX_GHOSTS,
        [MEANS_VITALITY] = VITALITY_COUNT,
        [MEANS_SQUARE] = SQUARE_COUNT,
    };
    const bool surely = state_answers(state, number);
    /* Some ghosts use INT 2 for a second Lambda-Man, whom the contest promised, so it is treated like INT
     * 1. */
    const InterruptInfo *const info = &interrupts[number == INT_SECOND ? INT_LAMBDAMAN : number];
    for (int cell = CELL_A; cell <= CELL_B; cell++) {
        const Meaning meaning = info->out[cell];
        if (!meaning)
            continue;
        write_fact(state, (Operand){OPERAND_REGISTER, (uint8_t)cell},
                   &(Fact){set_range(0, ranges[meaning] - 1), 0}, surely);
        state->cells[cell].meanings = 1U << meaning;
    }
}

void state_execute(State *state, const Instruction *instruction, int pc, bool widen) {
    const Opcode opcode = instruction->opcode;
    const Operand *const operands = instruction->operands;
    if (opcode == OP_INT)
        execute_interrupt(state, operands[0].value);
    if (!computes(instruction))
        return;
    Fact result = state_read(
        state, opcodes[opcode].operand_count == 2 ? operands[1] : (Operand){OPERAND_CONSTANT, 1}, pc);
    if (opcode != OP_MOV) {
        const Fact left = state_read(state, operands[0], pc);
        const bool cancels = (opcode == OP_XOR || opcode == OP_SUB) && same_operand(operands[0], operands[1]);
        if (cancels)
            result.values = set_of(0);
        else if (widen && can_wrap(instruction))
            result.values = ANY_BYTE;
        else
            result.values = compute_values(opcode, &left.values, &result.values);
        result.meanings = compute_meanings(opcode, left.meanings, result.meanings);
    }
    write_fact(state, operands[0], &result, true);
}

/* The values of one side for which some value of the other sends the branch this way. */
static Set narrow(const Set *side, const Set *other, Opcode opcode, bool is_left, bool taken) {
    if (opcode == OP_JEQ && taken)
        return set_common(*side, other);
    if (opcode == OP_JEQ)
        return set_size(other) == 1 ? set_without(*side, other) : *side;
    const bool is_lower = ((opcode == OP_JLT) == is_left) == taken;
    const Set allowed =
        is_lower ? set_range(0, set_last(other) - taken) : set_range(set_next(other, 0) + taken, UINT8_MAX);
    return set_common(*side, &allowed);
}

bool state_assume(State *state, const Instruction *branch, int pc, bool taken) {
    const Operand *const sides = branch->operands + 1;
    if (same_operand(sides[0], sides[1]))
        return isa_compare(branch->opcode, 0, 0) == taken;
    const Fact facts[2] = {state_read(state, sides[0], pc), state_read(state, sides[1], pc)};
    for (int i = 0; i < 2; i++) {
        const Set kept = narrow(&facts[i].values, &facts[1 - i].values, branch->opcode, i == 0, taken);
        const int cell = operand_cell(sides[i], NULL);
        if (set_size(&kept) == 0)
            return false;
        if (cell != NO_CELL)
            state->cells[cell].values = kept;
    }
    return true;
}
