#include "asm/branches.h"

#include "asm/items.h"

typedef enum { NEVER_JUMPS, ALWAYS_JUMPS, ONE_BRANCH, NO_SUCH_BRANCH } BranchKind;

typedef struct {
    BranchKind kind;
    Opcode opcode;
    int offsets[2]; /* subtracted from the constant side */
} Branch;

/* The CPU has no !=, <= or >=, but some comparisons with a constant can be rewritten: `x <= 7` is `x < 8`,
 * and `x != 0` is the same as `x > 0`. `side` is the constant's. */
static Branch beside_constant(Comparison test, int side) {
    /* The sign as if the constant were on the right. */
    const Operator sign = side ? test.sign : operators[test.sign].mirror;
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

static BranchKind branch_kind(Comparison test) {
    if (outcome_of(test) == TEST_UNDECIDED)
        return branch_for(test).kind;
    return outcome_of(test) == TEST_HOLDS ? ALWAYS_JUMPS : NEVER_JUMPS;
}

bool always_holds(Comparison test) {
    return branch_kind(test) == ALWAYS_JUMPS;
}

int jump_cost(Comparison test) {
    static const int costs[] = {
        [NEVER_JUMPS] = 0, [ALWAYS_JUMPS] = 1, [ONE_BRANCH] = 1, [NO_SUCH_BRANCH] = 2};
    return costs[branch_kind(test)];
}

static void add_branch(Assembly *assembly, Comparison test, Operator written, Position position, int anchor) {
    const Branch branch = branch_for(test);
    Item item = instruction_item(branch.opcode, position);
    item.anchor = anchor;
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
void add_branch_over(Assembly *assembly, Comparison test, Operator written, Item jump) {
    const int past = new_anchor(assembly);
    add_branch(assembly, opposite_of(test), written, jump.position, past);
    add_item(assembly, jump);
    add_anchor(assembly, past);
}

void add_jump_if(Assembly *assembly, Comparison test, Operator written, Position position, int anchor) {
    position.form = FORM_GLUE;
    switch (branch_kind(test)) {
    case NEVER_JUMPS: break;
    case ALWAYS_JUMPS: add_item(assembly, jump_item(position, anchor)); break;
    case ONE_BRANCH: add_branch(assembly, test, written, position, anchor); break;
    default: add_branch_over(assembly, test, written, jump_item(position, anchor)); break;
    }
}
