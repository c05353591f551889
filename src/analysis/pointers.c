#include "analysis/pointers.h"

#include "analysis/sampling.h"

enum { MOST_BOUNDED = 128 };

bool is_bounded(const Set *cells) {
    return set_size(cells) <= MOST_BOUNDED;
}

Set pointer_reach(const Pointer *pointer) {
    Set cells = pointer->seen;
    if (is_bounded(&pointer->possible))
        set_join(&cells, &pointer->possible);
    return cells;
}

/* Whether an operand may be made from `&name`, where `holders` are the cells that may be. An unknown plain
 * pointer may read any cell at all, which would make every value suspect, so what it reads is taken for a
 * number. */
static bool may_be_address(const State *state, const Set *holders, Operand operand) {
    const Set cells = state_cells(state, operand);
    if (operand.kind == OPERAND_INDIRECT && !is_bounded(&cells) && !set_has(holders, operand.value))
        return false;
    return set_meets(&cells, holders);
}

static Set holders_after(const Flow *flow, int pc, Set holders) {
    const Instruction *const instruction = &flow->program->code[pc];
    const Operand *const operands = instruction->operands;
    const State *const state = &flow->states[pc];
    const Set *const written = &flow->writes[pc];
    bool makes_address = computes(instruction) && flow->program->positions[pc].takes_address;
    for (int i = instruction->opcode == OP_MOV;
         computes(instruction) && i < opcodes[instruction->opcode].operand_count; i++)
        makes_address |= may_be_address(state, &holders, operands[i]);
    if (makes_address)
        set_join(&holders, written);
    else if (instruction->opcode == OP_INT || set_size(written) == 1)
        FOR_EACH(cell, written)
            set_remove(&holders, cell);
    return holders;
}

/* The cells that may hold something made from `&name`, before each instruction. They carry over into the next
 * run. */
static void find_address_holders(const Flow *flow, Set *holders) {
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH(pc, &flow->reachable) {
            const Set after = holders_after(flow, pc, holders[pc]);
            FOR_EACH(to, &flow->successors[pc])
                grew |= set_join(&holders[to < flow->program->length ? to : 0], &after);
        }
    }
}

typedef struct {
    Pointer *items;
    size_t firsts[MAX_INSTRUCTIONS + 1]; /* by address: the index of the first pointer there or later */
} PointerSample;

static void note_reach(void *context, const Cpu *cpu) {
    const PointerSample *const sample = context;
    for (size_t i = sample->firsts[cpu->pc]; i < sample->firsts[cpu->pc + 1]; i++)
        set_add(&sample->items[i].seen, CELL_MEMORY + cpu->cells[sample->items[i].cell]);
}

Pointers find_plain_pointers(const Flow *flow, const Set *cells) {
    const Program *const program = flow->program;
    Set holders[MAX_INSTRUCTIONS] = {{{0}}};
    Pointers pointers = {0};
    PointerSample sample = {0};
    find_address_holders(flow, holders);
    for (int pc = 0; pc < program->length; pc++) {
        for (int i = 0; i < MAX_OPERANDS; i++) {
            const Operand operand = program->code[pc].operands[i];
            const Set possible = state_cells(&flow->states[pc], operand);
            if (operand.kind == OPERAND_INDIRECT && !set_has(&holders[pc], operand.value) &&
                set_meets(&possible, cells))
                PUSH(pointers, (Pointer){.pc = pc, .cell = operand.value, .possible = possible});
        }
        sample.firsts[pc + 1] = pointers.count;
    }
    Set addresses = {{0}};
    for (size_t i = 0; i < pointers.count; i++)
        set_add(&addresses, pointers.items[i].pc);
    sample.items = pointers.items;
    if (pointers.count)
        sample_games(program, &addresses, note_reach, &sample);
    return pointers;
}
