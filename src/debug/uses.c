#include "debug/uses.h"

#include "debug/runs.h"
#include "debug/state.h"
#include "debug/values.h"

static void find_accesses(UsesFound *uses, const Flow *flow, int pc, const Set *cells) {
    const Access access = instruction_access(&flow->program->code[pc]);
    for (UseKind kind = USE_READ; kind <= USE_WRITE; kind++) {
        const Operand *const operands = kind == USE_READ ? access.reads : access.writes;
        for (int i = 0; i < (kind == USE_READ ? access.read_count : access.write_count); i++) {
            const int cell = operand_cell(operands[i], NULL);
            const bool may_point = operands[i].kind == OPERAND_INDIRECT &&
                                   set_next(cells, CELL_MEMORY) != SET_END &&
                                   set_meets(kind == USE_READ ? &flow->reads[pc] : &flow->writes[pc], cells);
            if (may_point || (cell != NO_CELL && set_has(cells, cell)))
                set_add(&uses->of_kind[kind], pc);
            if (may_point)
                set_add(&uses->computed, pc);
        }
    }
}

static void find_jumps(UsesFound *uses, const Flow *flow, int pc, int target) {
    const Instruction *const instruction = &flow->program->code[pc];
    if (is_computed_jump(instruction) && set_has(&flow->successors[pc], target))
        set_add(&uses->computed, pc);
    else if (constant_target(instruction) != target)
        return;
    UseKind kind = USE_JUMP;
    if (set_has(&flow->calls, pc))
        kind = USE_CALL;
    else if (set_has(&flow->returns, pc))
        kind = USE_RETURN;
    set_add(&uses->of_kind[kind], pc);
}

/* Such as a label that is stored as a return address. */
static void find_mentions(UsesFound *uses, const Program *program, int pc, const Symbol *symbol) {
    for (UseKind kind = 0; kind < USE_NAME; kind++)
        if (set_has(&uses->of_kind[kind], pc))
            return;
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (program->positions[pc].symbols[i] == symbol - program->symbols.items)
            set_add(&uses->of_kind[USE_NAME], pc);
}

bool session_uses(Session *session, const char *name, UsesFound *uses, Text *error) {
    const Program *const program = session_program(session);
    const Flow *const flow = session_flow(session, session_program_index(session, session->selected));
    const Symbol *const symbol = scope_symbol(session_scope(session), name);
    ShownValue value = {.cell = NO_CELL};
    *uses = (UsesFound){.of_kind[USE_NAME] = symbol ? (Set){{0}} : program_uses_of(program, name)};
    if (set_size(&uses->of_kind[USE_NAME]))
        return true;
    if (symbol && !symbol->is_label && symbol->value.kind != OPERAND_CONSTANT)
        value = (ShownValue){.length = symbol->length, .cell = operand_cell(symbol->value, NULL)};
    else if (!symbol && !session_inspect(session, name, &value, error))
        return false;
    if (!symbol && value.cell == NO_CELL)
        return fail_with(error, "Give a name, a register, or memory such as [7].");
    const Set cells =
        value.cell == NO_CELL ? (Set){{0}} : set_range(value.cell, value.cell + MAX(value.length, 1) - 1);
    for (int pc = 0; pc < program->length; pc++) {
        find_accesses(uses, flow, pc, &cells);
        if (symbol && symbol->is_label)
            find_jumps(uses, flow, pc, symbol->address);
        if (symbol)
            find_mentions(uses, program, pc, symbol);
    }
    return true;
}
