#include "asm/wide_code.h"

/* How far before its jump a call may store its return address. */
enum { CALL_SEQUENCE = 4 };

static bool is_unconditional(const Instruction *instruction) {
    return writes_pc(instruction) || fixed_jump_target(instruction) >= 0;
}

bool always_jumps(const WideCode *wide, int pc) {
    return is_unconditional(&wide->code[pc]) && wide->positions[pc].target >= 0 &&
           wide->positions[pc].target != pc;
}

bool goes_on(const WideCode *wide, int pc) {
    return wide->positions[pc].target == pc ||
           (!is_unconditional(&wide->code[pc]) && wide->code[pc].opcode != OP_HLT);
}

bool is_entry(const CodeMap *map, int pc) {
    return pc == 0 || map->facts[pc].jumps_here || map->facts[pc].is_stored || map->facts[pc].is_pinned;
}

bool same_instruction(const WideCode *wide, int pc, int other) {
    const Instruction *const a = &wide->code[pc];
    const Instruction *const b = &wide->code[other];
    const Position *const positions = wide->positions;
    if (a->opcode != b->opcode || positions[pc].target != positions[other].target ||
        positions[pc].label_value != positions[other].label_value || positions[pc].calculates_address ||
        positions[other].calculates_address)
        return false;
    for (int i = 0; i < opcodes[a->opcode].operand_count; i++)
        if (!same_operand(a->operands[i], b->operands[i]))
            return false;
    return true;
}

static bool writes_to(const Instruction *instruction, Operand operand) {
    const Access access = instruction_access(instruction);
    for (int i = 0; i < access.write_count; i++)
        if (same_operand(access.writes[i], operand))
            return true;
    return false;
}

static bool is_among(const Set *cells, Operand operand) {
    return operand_cell(operand, NULL) != NO_CELL && set_has(cells, operand_cell(operand, NULL));
}

static bool writes_label(const CodeMap *map, int pc) {
    const Instruction *const instruction = &map->wide.code[pc];
    return instruction->opcode == OP_MOV && (map->wide.positions[pc].label_value >= 0 ||
                                             is_among(&map->label_cells, instruction->operands[1]));
}

/* It starts from every cell that is written, and drops those that may get anything but a label. */
static void find_label_cells(CodeMap *map) {
    for (int round = 0, size = -1; size != set_size(&map->label_cells); round++) {
        size = round ? set_size(&map->label_cells) : -1;
        for (int pc = 0; pc < map->wide.length; pc++) {
            const Access access = instruction_access(&map->wide.code[pc]);
            for (int i = 0; i < access.write_count; i++) {
                const int cell = operand_cell(access.writes[i], NULL);
                if (cell != NO_CELL && !round)
                    set_add(&map->label_cells, cell);
                else if (cell != NO_CELL && !writes_label(map, pc))
                    set_remove(&map->label_cells, cell);
            }
        }
    }
}

static bool has_no_target(const WideCode *wide, int pc) {
    return writes_pc(&wide->code[pc]) && wide->positions[pc].target < 0;
}

static bool leads_to_label(const CodeMap *map, int pc) {
    const WideCode *const wide = &map->wide;
    const Operand source = wide->code[pc].operands[1];
    if (wide->positions[pc].form == FORM_RETURN)
        return true;
    if (!is_entry(map, pc) && writes_to(&wide->code[pc - 1], source))
        return writes_label(map, pc - 1);
    return is_among(&map->label_cells, source);
}

/* Whether a branch expects a label to have a certain address. */
static bool compares_label_with_number(const CodeMap *map, int pc) {
    const WideCode *const wide = &map->wide;
    const Operand *const operands = wide->code[pc].operands;
    for (int side = 1; side <= 2 && is_branch(&wide->code[pc]) && wide->positions[pc].label_value < 0; side++)
        if (operands[side].kind == OPERAND_CONSTANT && operands[side].value &&
            is_among(&map->label_cells, operands[3 - side]))
            return true;
    return false;
}

static void find_entries(CodeMap *map) {
    const WideCode *const wide = &map->wide;
    for (int pc = 0; pc < wide->length; pc++) {
        const Position *const position = &wide->positions[pc];
        if (position->target >= 0)
            map->facts[MIN(position->target, wide->length)].jumps_here++;
        if (position->label_value >= 0)
            map->facts[position->label_value].is_stored = true;
        map->has_numbers |= position->target >= 0 && position->form == FORM_WRITTEN && !position->names_label;
    }
    for (int pc = wide->length; pc-- > 0;) {
        const bool has_number = compares_label_with_number(map, pc);
        map->has_numbers |= has_number;
        if ((has_no_target(wide, pc) && !leads_to_label(map, pc)) || wide->positions[pc].calculates_address ||
            has_number)
            map->unknown_jump = pc;
    }
}

/* Whether a call just before this address stores it. */
static bool is_return_point(const WideCode *wide, int address) {
    for (int pc = MAX(address - 1 - CALL_SEQUENCE, 0); pc < address - 1; pc++)
        if (wide->positions[pc].label_value == address)
            return always_jumps(wide, address - 1);
    return false;
}

/* An address is worked out from a base: pc, or a label that is used as a value. So the straight code after a
 * base is pinned. Code that no jump names is taken for a later entry of a table, and pins all back to the
 * base before it. */
static void pin_code(CodeMap *map) {
    const WideCode *const wide = &map->wide;
    int base = 0;
    bool follows_base = false;
    for (int pc = 0; pc < wide->length; pc++) {
        const CodeFact *const fact = &map->facts[pc];
        const bool follows_call = pc && follows_base && map->facts[base].is_pinned &&
                                  wide->positions[base].calculates_address && always_jumps(wide, pc - 1);
        const bool is_hidden = pc && !goes_on(wide, pc - 1) && !fact->jumps_here && !fact->is_stored;
        if (is_hidden)
            for (int earlier = base; earlier <= pc; earlier++)
                map->facts[earlier].is_pinned = true;
        follows_base = (follows_base && goes_on(wide, pc - 1)) || (is_hidden && !follows_call);
        if (wide->positions[pc].calculates_address || (fact->is_stored && !is_return_point(wide, pc))) {
            base = pc;
            follows_base = true;
        }
        const bool continues_table =
            pc && map->facts[pc - 1].is_pinned && !goes_on(wide, pc - 1) && !goes_on(wide, pc);
        map->facts[pc].is_pinned |= follows_base || continues_table;
    }
}

/* A `ret` leads back after a call of its own proc, or after any call if the proc has a tail call to it. */
static bool may_lead_to(const CodeMap *map, int jump, int address) {
    const Position *const positions = map->wide.positions;
    const Position *const call = &positions[address - 1];
    if (positions[jump].form != FORM_RETURN)
        return true;
    if (call->form != FORM_CALL || call->target < 0)
        return false;
    for (int pc = 0; pc < map->wide.length; pc++)
        if (positions[pc].form == FORM_TAIL_CALL && positions[pc].target >= 0 &&
            positions[positions[pc].target].proc == positions[jump].proc)
            return true;
    return positions[call->target].proc == positions[jump].proc;
}

typedef struct {
    int from, to;
} Edge;

typedef LIST(Edge) Edges;

/* The end of a run leads to the start of the next. A division may end one, and a jump may be by a cell that
 * is still 0. */
static Edges find_edges(const CodeMap *map) {
    const WideCode *const wide = &map->wide;
    Edges edges = {0};
    for (int pc = 0; pc < wide->length; pc++) {
        const Instruction *const instruction = &wide->code[pc];
        const int target = wide->positions[pc].target;
        if (goes_on(wide, pc))
            PUSH(edges, (Edge){pc, (pc + 1) % wide->length});
        if (target >= 0)
            PUSH(edges, (Edge){pc, target < wide->length ? target : 0});
        if (instruction->opcode == OP_HLT || may_fault(instruction) || has_no_target(wide, pc))
            PUSH(edges, (Edge){pc, 0});
        for (int address = 1; has_no_target(wide, pc) && address <= wide->length; address++)
            if (map->facts[address].is_stored && may_lead_to(map, pc, address))
                PUSH(edges, (Edge){pc, address % wide->length});
    }
    return edges;
}

/* A pointer may read any memory. An interrupt about a ghost that does not exist writes nothing. */
static Set live_before(const Instruction *instruction, Set live) {
    const Access access = instruction_access(instruction);
    const bool may_not_answer =
        instruction->opcode == OP_INT && interrupts[instruction->operands[0].value].in[CELL_A] == MEANS_GHOST;
    for (int i = 0; i < access.write_count && !may_not_answer; i++)
        if (operand_cell(access.writes[i], NULL) != NO_CELL)
            set_remove(&live, operand_cell(access.writes[i], NULL));
    for (int i = 0; i < access.read_count; i++) {
        const int cell = operand_cell(access.reads[i], NULL);
        const Set cells = cell == NO_CELL ? set_range(CELL_MEMORY, CELL_COUNT - 1) : set_of(cell);
        set_join(&live, &cells);
    }
    const Set registers = set_range(0, REGISTER_COUNT - 1);
    if (is_interrupt(instruction, INT_PRINT))
        set_join(&live, &registers);
    return live;
}

static void follow_edges(CodeMap *map) {
    const WideCode *const wide = &map->wide;
    const Edges edges = find_edges(map);
    for (int pc = 0; pc < wide->length; pc++) {
        map->facts[pc].is_reachable = pc == 0 || map->unknown_jump >= 0;
        if (map->unknown_jump >= 0 && (has_no_target(wide, pc) || wide->positions[pc].calculates_address) &&
            wide->positions[pc].form != FORM_RETURN)
            map->facts[pc].live_out = set_range(0, CELL_COUNT - 1);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < edges.count; i++) {
            const Edge forward = edges.items[i];
            const Edge back = edges.items[edges.count - 1 - i];
            CodeFact *const fact = &map->facts[back.from];
            changed |= map->facts[forward.from].is_reachable && !map->facts[forward.to].is_reachable;
            map->facts[forward.to].is_reachable |= map->facts[forward.from].is_reachable;
            set_join(&fact->live_out, &map->facts[back.to].live_in);
            const Set before = live_before(&wide->code[back.from], fact->live_out);
            changed |= set_join(&fact->live_in, &before);
        }
    }
    free(edges.items);
}

CodeMap map_code(const WideCode *wide) {
    CodeMap map = {
        .wide = *wide, .facts = xcalloc((size_t)wide->length + 1, sizeof(CodeFact)), .unknown_jump = -1};
    find_label_cells(&map);
    find_entries(&map);
    if (map.unknown_jump >= 0)
        pin_code(&map);
    follow_edges(&map);
    return map;
}
