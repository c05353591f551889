#include "analysis/roles.h"

#include <string.h>

const CellRoleInfo roles[CELL_ROLE_COUNT] = {
    [HOLDS_NOTHING_YET] = {NULL, HOLDS_NOTHING_YET},
    [HOLDS_ANYTHING] = {NULL, HOLDS_ANYTHING},
    [HOLDS_X] = {"x", HOLDS_X},
    [HOLDS_Y] = {"y", HOLDS_Y},
    [HOLDS_LAMBDA_X] = {"lambda_x", HOLDS_X},
    [HOLDS_LAMBDA_Y] = {"lambda_y", HOLDS_Y},
    [HOLDS_MY_X] = {"my_x", HOLDS_X},
    [HOLDS_MY_Y] = {"my_y", HOLDS_Y},
    [HOLDS_GHOST_X] = {"ghost_x", HOLDS_X},
    [HOLDS_GHOST_Y] = {"ghost_y", HOLDS_Y},
    [HOLDS_HOME_X] = {"home_x", HOLDS_X},
    [HOLDS_HOME_Y] = {"home_y", HOLDS_Y},
    [HOLDS_DX] = {"dx", HOLDS_DX},
    [HOLDS_DY] = {"dy", HOLDS_DY},
    [HOLDS_DISTANCE] = {"distance", HOLDS_DISTANCE},
    [HOLDS_MY_INDEX] = {"my_index", HOLDS_MY_INDEX},
    [HOLDS_VITALITY] = {"vitality", HOLDS_VITALITY, MEANS_VITALITY},
    [HOLDS_MY_VITALITY] = {"my_vitality", HOLDS_VITALITY, MEANS_VITALITY},
    [HOLDS_DIRECTION] = {"direction", HOLDS_DIRECTION, MEANS_DIRECTION},
    [HOLDS_MY_DIRECTION] = {"my_direction", HOLDS_DIRECTION, MEANS_DIRECTION},
    [HOLDS_SQUARE] = {"square_code", HOLDS_SQUARE, MEANS_SQUARE},
};

CellRole role_of(const CellRoles *found, int pc, Operand operand) {
    if (operand.kind == OPERAND_REGISTER)
        return found->registers[pc][operand.value];
    if (operand.kind == OPERAND_MEMORY)
        return found->memory[operand.value];
    return operand.kind == OPERAND_CONSTANT ? HOLDS_NOTHING_YET : HOLDS_ANYTHING;
}

/* Returns whether it changed. It can change only three times, so the search ends. */
static bool join(CellRole *role, CellRole other) {
    const CellRole old = *role;
    if (old == HOLDS_NOTHING_YET)
        *role = other;
    else if (other != HOLDS_NOTHING_YET && other != old)
        *role = roles[old].family == roles[other].family ? roles[old].family : HOLDS_ANYTHING;
    return *role != old;
}

static bool is_length(CellRole role) {
    return role == HOLDS_DX || role == HOLDS_DY || role == HOLDS_DISTANCE;
}

/* A coordinate plus an offset is still a coordinate. A length stays one under any operation with a constant,
 * since `xor 255` is how a difference is negated. */
static CellRole result_of(Opcode opcode, CellRole left, CellRole right) {
    const CellRole family = roles[left].family;
    const bool is_position = family == HOLDS_X || family == HOLDS_Y;
    if (opcode == OP_MOV)
        return right;
    if (left == HOLDS_NOTHING_YET)
        return opcode_sums(opcode) && is_length(right) ? right : HOLDS_NOTHING_YET;
    if (is_position && roles[right].family == family) {
        if (opcode != OP_SUB)
            return HOLDS_ANYTHING;
        return family == HOLDS_X ? HOLDS_DX : HOLDS_DY;
    }
    if (is_position)
        return opcode_sums(opcode) ? family : HOLDS_ANYTHING;
    if (is_length(left) && is_length(right) && opcode == OP_ADD)
        return left == right ? left : HOLDS_DISTANCE;
    if (is_length(left) && (right == HOLDS_NOTHING_YET || right == left))
        return left;
    return family == HOLDS_DIRECTION && right == HOLDS_NOTHING_YET && opcode != OP_MUL ? family
                                                                                       : HOLDS_ANYTHING;
}

static void answer(CellRole *registers, int number) {
    static const CellRole answers[INTERRUPT_COUNT][2][2] = {
        /* By whether A holds the ghost's own index, and then by register. */
        [INT_LAMBDAMAN] = {{HOLDS_LAMBDA_X, HOLDS_LAMBDA_Y}, {HOLDS_LAMBDA_X, HOLDS_LAMBDA_Y}},
        [INT_INDEX] = {{HOLDS_MY_INDEX}, {HOLDS_MY_INDEX}},
        [INT_HOME] = {{HOLDS_HOME_X, HOLDS_HOME_Y}, {HOLDS_HOME_X, HOLDS_HOME_Y}},
        [INT_POSITION] = {{HOLDS_GHOST_X, HOLDS_GHOST_Y}, {HOLDS_MY_X, HOLDS_MY_Y}},
        [INT_STATE] = {{HOLDS_VITALITY, HOLDS_DIRECTION}, {HOLDS_MY_VITALITY, HOLDS_MY_DIRECTION}},
        [INT_SQUARE] = {{HOLDS_SQUARE}, {HOLDS_SQUARE}},
    };
    const CellRole *const pair = answers[number][registers[CELL_A] == HOLDS_MY_INDEX];
    for (int cell = CELL_A; cell <= CELL_B; cell++)
        if (pair[cell] != HOLDS_NOTHING_YET)
            registers[cell] = pair[cell];
}

/* An unresolved jump would mix the roles of the whole program, so it is taken for a return, as it most likely
 * is. */
static Set likely_successors(const Flow *flow, int pc) {
    if (set_size(&flow->successors[pc]) <= MAX_RESOLVED_TARGETS)
        return flow->successors[pc];
    Set points = set_of(pc + 1);
    FOR_EACH(call, &flow->calls)
        set_join(&points, &flow->return_points[call]);
    return points;
}

static bool visit(CellRoles *found, const Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    const Operand target = instruction->operands[0];
    CellRole after[REGISTER_COUNT];
    bool changed = false;
    memcpy(after, found->registers[pc], sizeof after);
    if (instruction->opcode == OP_INT) {
        answer(after, target.value);
    } else if (computes(instruction)) {
        const bool unary = opcodes[instruction->opcode].operand_count == 1;
        const CellRole result =
            result_of(instruction->opcode, role_of(found, pc, target),
                      unary ? HOLDS_NOTHING_YET : role_of(found, pc, instruction->operands[1]));
        if (target.kind == OPERAND_REGISTER)
            after[target.value] = result;
        else if (target.kind == OPERAND_MEMORY)
            changed = join(&found->memory[target.value], result);
    }
    const Set next = likely_successors(flow, pc);
    FOR_EACH(to, &next)
        for (int cell = 0; to < flow->program->length && cell < REGISTER_COUNT; cell++)
            changed |= join(&found->registers[to][cell], after[cell]);
    return changed;
}

void find_roles(CellRoles *found, const Flow *flow) {
    memset(found, 0, sizeof *found);
    for (bool changed = true; changed;) {
        changed = false;
        for (int pc = 0; pc < flow->program->length; pc++)
            changed |= visit(found, flow, pc);
    }
}
