#include "asm/branches.h"

#include "asm/items.h"

typedef enum { NEVER_JUMPS, ALWAYS_JUMPS, ONE_BRANCH, NO_SUCH_BRANCH } BranchKind;

typedef struct {
    BranchKind reach;
    Opcode opcode;
    int offsets[2]; /* taken from the constant side */
} Branch;

TestOutcome verdict_of(Comparison test) {
    if (!is_constant(test.sides[0]) || !is_constant(test.sides[1]))
        return TEST_OPEN;
    const char *error = NULL;
    return operator_apply(test.sign, (uint8_t)test.sides[0].number, (uint8_t)test.sides[1].number, &error)
               ? TEST_HOLDS
               : TEST_FAILS;
}

Comparison opposite_of(Comparison test) {
    test.sign = operators[test.sign].opposite;
    return test;
}

/* The CPU has no != <= or >=, but beside a constant some have another form: x <= 7 is x < 8, and x != 0 is x
 * > 0. */
static Branch beside_constant(Comparison test, int side) {
    const Operator sign =
        side ? test.sign : operators[test.sign].mirror; /* as if the constant were on the right */
    const int constant = (uint8_t)test.sides[side].number;
    if (sign == OPERATOR_UNEQUAL && constant != 0 && constant != 255)
        return (Branch){NO_SUCH_BRANCH};
    const bool below = sign == OPERATOR_UNEQUAL ? constant == 255 : sign == OPERATOR_AT_MOST;
    if (sign != OPERATOR_UNEQUAL && constant == (below ? 255 : 0))
        return (Branch){ALWAYS_JUMPS};
    Branch branch = {ONE_BRANCH, below == (side == 1) ? OP_JLT : OP_JGT};
    if (sign != OPERATOR_UNEQUAL)
        branch.offsets[side] = below ? -1 : 1;
    return branch;
}

static Branch branch_for(Comparison test) {
    if (test.sign == OPERATOR_LESS || test.sign == OPERATOR_GREATER)
        return (Branch){ONE_BRANCH, test.sign == OPERATOR_LESS ? OP_JLT : OP_JGT};
    if (test.sign == OPERATOR_EQUAL)
        return (Branch){ONE_BRANCH, OP_JEQ};
    if (is_constant(test.sides[0]) || is_constant(test.sides[1]))
        return beside_constant(test, is_constant(test.sides[1]));
    return (Branch){NO_SUCH_BRANCH};
}

static BranchKind reach_of(Comparison test) {
    if (verdict_of(test) == TEST_OPEN)
        return branch_for(test).reach;
    return verdict_of(test) == TEST_HOLDS ? ALWAYS_JUMPS : NEVER_JUMPS;
}

bool always_holds(Comparison test) {
    return reach_of(test) == ALWAYS_JUMPS;
}

int jump_cost(Comparison test) {
    const BranchKind reach = reach_of(test);
    return (reach != NEVER_JUMPS) + (reach == NO_SUCH_BRANCH);
}

static void add_branch(Assembly *assembly, Comparison test, Operator written, Position position, int mark) {
    const Branch branch = branch_for(test);
    Item item = instruction_item(branch.opcode, position);
    item.mark = mark;
    item.instruction.operands[0].kind = OPERAND_CONSTANT;
    item.position.form = FORM_TEST;
    item.position.comparison = written;
    item.position.inverted = test.sign != written;
    for (int side = 0; side < 2; side++) {
        test.sides[side].number -= branch.offsets[side];
        set_operand(&item, side + 1, test.sides[side], test.columns[side]);
        item.position.offsets[side] = branch.offsets[side];
    }
    add_item(assembly, item);
}

/* The branch always exists, because the opposite of != <= and >= is one that the CPU has. */
void add_branch_round(Assembly *assembly, Comparison test, Operator written, Item jump) {
    const int past = new_mark(assembly);
    add_branch(assembly, opposite_of(test), written, jump.position, past);
    add_item(assembly, jump);
    add_mark(assembly, past);
}

void add_jump_if(Assembly *assembly, Comparison test, Operator written, Position position, int mark) {
    position.form = FORM_GLUE;
    switch (reach_of(test)) {
    case NEVER_JUMPS: break;
    case ALWAYS_JUMPS: add_item(assembly, jump_item(position, mark)); break;
    case ONE_BRANCH: add_branch(assembly, test, written, position, mark); break;
    default: add_branch_round(assembly, test, written, jump_item(position, mark)); break;
    }
}
