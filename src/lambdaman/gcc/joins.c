/* SEL pushes an entry on the control stack, and JOIN pops it to learn where to go. The entry is not needed if
 * the SEL's branches share no instruction with anything else, and are left only by JOIN.
 *
 * To find such SELs, a flow analysis gives each instruction an owner: the SEL whose entry is on top of the
 * control stack when it runs, or IN_CALL if that entry is a call's, or SHARED if there can be several. */
#include "lambdaman/gcc/joins.h"

enum { UNREACHED = -1, IN_CALL = -2, SHARED = -3 };

typedef struct {
    uint32_t length;
    int32_t *owners;
    bool *needs_entry;
    LIST(uint32_t) pending;
} Pairing;

static void keep_entry(Pairing *pairing, int32_t owner) {
    if (owner >= 0)
        pairing->needs_entry[owner] = true;
}

/* An owner changes at most twice, so the work is linear. */
static void visit(Pairing *pairing, uint32_t address, int32_t owner) {
    if (address >= pairing->length || pairing->owners[address] == owner)
        return;
    const int32_t old = pairing->owners[address];
    if (old != UNREACHED) {
        keep_entry(pairing, old);
        keep_entry(pairing, owner);
    }
    pairing->owners[address] = old == UNREACHED ? owner : SHARED;
    if (old != SHARED)
        PUSH(pairing->pending, address);
}

static void follow(Pairing *pairing, uint32_t address, const GccInstruction *instruction) {
    const int32_t owner = pairing->owners[address];
    const GccOpcode opcode = instruction->opcode;
    if (opcode == GCC_LDF)
        visit(pairing, (uint32_t)instruction->operands[0], IN_CALL);
    for (int i = 0; i < 2 && (opcode == GCC_SEL || opcode == GCC_TSEL); i++)
        visit(pairing, (uint32_t)instruction->operands[i], opcode == GCC_SEL ? (int32_t)address : owner);
    if (opcode == GCC_TAP || opcode == GCC_TRAP || opcode == GCC_RTN)
        keep_entry(pairing, owner);
    else if (opcode != GCC_TSEL && opcode != GCC_JOIN && opcode != GCC_STOP)
        visit(pairing, address + 1, owner);
}

int32_t *gcc_pair_joins(const GccProgram *program) {
    const uint32_t length = (uint32_t)program->count;
    Pairing pairing = {.length = length,
                       .owners = xcalloc(length, sizeof(int32_t)),
                       .needs_entry = xcalloc(length, sizeof(bool))};
    for (uint32_t address = 0; address < length; address++)
        pairing.owners[address] = UNREACHED;
    visit(&pairing, 0, IN_CALL);
    while (pairing.pending.count) {
        const uint32_t address = pairing.pending.items[--pairing.pending.count];
        follow(&pairing, address, &program->items[address]);
    }
    for (uint32_t address = 0; address < length; address++) {
        const GccOpcode opcode = program->items[address].opcode;
        const int32_t select = opcode == GCC_SEL ? (int32_t)address : pairing.owners[address];
        const bool paired =
            (opcode == GCC_SEL || opcode == GCC_JOIN) && select >= 0 && !pairing.needs_entry[select];
        pairing.owners[address] = paired ? select : NOT_PAIRED;
    }
    free(pairing.needs_entry);
    free(pairing.pending.items);
    return pairing.owners;
}
