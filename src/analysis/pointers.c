#include "analysis/pointers.h"

#include "analysis/sampling.h"

enum { MOST_BOUNDED = 128 };

bool is_bounded(const Set *cells) {
    return set_size(cells) <= MOST_BOUNDED;
}

Set pointer_reach(const Pointer *pointer) {
    if (pointer->is_mixed)
        return (Set){{0}};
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

/* What the cells may hold before one instruction. */
typedef struct {
    Set addresses; /* something made from `&name` */
    Set numbers;   /* something else, which an instruction has put there */
} Holders;

static bool may_be_number(const State *state, const Holders *holders, Operand operand) {
    const Set cells = state_cells(state, operand);
    return !may_be_address(state, &holders->addresses, operand) ||
           (set_size(&cells) == 1 && set_meets(&cells, &holders->numbers));
}

static void note_write(Set *holders, const Flow *flow, int pc, bool may_hold) {
    if (may_hold)
        set_join(holders, &flow->writes[pc]);
    else if (flow->program->code[pc].opcode == OP_INT || set_size(&flow->writes[pc]) == 1)
        *holders = set_without(*holders, &flow->writes[pc]);
}

/* A result is an address if any of its operands is, and a number if all are. */
static Holders holders_after(const Flow *flow, int pc, Holders holders) {
    const Instruction *const instruction = &flow->program->code[pc];
    bool makes_address = computes(instruction) && flow->program->positions[pc].takes_address;
    bool makes_number = !makes_address;
    for (int i = instruction->opcode == OP_MOV;
         computes(instruction) && i < opcodes[instruction->opcode].operand_count; i++) {
        makes_address |= may_be_address(&flow->states[pc], &holders.addresses, instruction->operands[i]);
        makes_number &= may_be_number(&flow->states[pc], &holders, instruction->operands[i]);
    }
    note_write(&holders.addresses, flow, pc, makes_address);
    note_write(&holders.numbers, flow, pc, makes_number);
    return holders;
}

/* Fills in the holders before each instruction; they carry over into the next run. The addresses are found
 * first, because a number is what is not an address. */
static void find_holders(const Flow *flow, Holders *holders) {
    holders[0].addresses = flow->program->address_entries;
    for (int of_numbers = 0; of_numbers <= 1; of_numbers++)
        for (bool grew = true; grew;) {
            grew = false;
            FOR_EACH(pc, &flow->reachable) {
                const Holders after = holders_after(flow, pc, holders[pc]);
                FOR_EACH(to, &flow->successors[pc]) {
                    Holders *const next = &holders[to < flow->program->length ? to : 0];
                    if (of_numbers)
                        grew |= set_join(&next->numbers, &after.numbers);
                    else
                        grew |= set_join(&next->addresses, &after.addresses);
                }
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
    Holders holders[MAX_INSTRUCTIONS] = {0};
    Pointers pointers = {0};
    PointerSample sample = {0};
    find_holders(flow, holders);
    for (int pc = 0; pc < program->length; pc++) {
        for (int i = 0; i < MAX_OPERANDS; i++) {
            const Operand operand = program->code[pc].operands[i];
            const Set possible = state_cells(&flow->states[pc], operand);
            if (operand.kind != OPERAND_INDIRECT || !set_meets(&possible, cells))
                continue;
            const bool is_mixed = set_has(&holders[pc].addresses, operand.value);
            if (!is_mixed || set_has(&holders[pc].numbers, operand.value))
                PUSH(pointers,
                     (Pointer){.pc = pc, .cell = operand.value, .possible = possible, .is_mixed = is_mixed});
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
