#include "debug/variables.h"

#include "debug/state.h"
#include "timeline/effect.h"

static int watched_cell_before(const Session *session, int cell) {
    for (size_t i = 0; i < session->landing.hits.count; i++) {
        const Hit *const hit = &session->landing.hits.items[i];
        if (hit->changed && hit->ghost == session->selected && hit->cell == cell &&
            hit->new_value == session_cpu(session)->cells[cell])
            return (int)hit->old_value;
    }
    return UNCHANGED;
}

/* Further back than a run, or before the ghost had done anything, nearly every cell differs. */
static bool is_worth_comparing(const Session *session, const Ghost *before) {
    return abs(session_game(session)->ghosts[session->selected].runs - before->runs) <= 1 &&
           (!session->landing.leapt || instructions_done(before) > 0);
}

int session_cell_before(const Session *session, int cell) {
    const Ghost *const before = &session->play.previous[session->selected];
    if (!is_worth_comparing(session, before))
        return watched_cell_before(session, cell);
    return before->cpu.cells[cell] == session_cpu(session)->cells[cell] ? UNCHANGED : before->cpu.cells[cell];
}

typedef enum { GROUP_LOCAL, GROUP_GLOBAL, GROUP_UNSEEN } Group;

static Group group_of(const Session *session, const Symbol *symbol) {
    if (!symbol_is_local(symbol))
        return GROUP_GLOBAL;
    return symbol_is_seen(session_program(session), symbol, session_scope(session, FOR_DISPLAY).address) &&
                   symbol->kind != SYMBOL_RETURN_CELL
               ? GROUP_LOCAL
               : GROUP_UNSEEN;
}

static Variable variable_of(const Session *session, int index) {
    const Program *const program = session_program(session);
    const Symbol *const symbol = &program->symbols.items[index];
    const Cpu *const cpu = session_cpu(session);
    const bool is_local = group_of(session, symbol) == GROUP_LOCAL;
    Variable variable = {is_local ? symbol->local : symbol->spelling,
                         symbol->value,
                         operand_value(symbol->value, cpu->pc, cpu->cells),
                         operand_cell(symbol->value, cpu->cells),
                         0,
                         UNCHANGED,
                         symbol->length,
                         is_local};
    if (symbol->value.kind == OPERAND_CONSTANT &&
        program->cell_symbols[CELL_MEMORY + symbol->value.value] == index)
        variable.cell = CELL_MEMORY + symbol->value.value;
    if (variable.cell != NO_CELL) {
        variable.content = cpu->cells[variable.cell];
        variable.before = session_cell_before(session, variable.cell);
    }
    return variable;
}

/* A given name is listed until a better one replaces it. */
static bool is_listed(const Program *program, int index) {
    const Symbol *const symbol = &program->symbols.items[index];
    return !symbol->is_label &&
           (symbol->author == BY_SOURCE || program->cell_symbols[operand_cell(symbol->value, NULL)] == index);
}

Variables session_variables(const Session *session, bool all) {
    static const Group order[] = {GROUP_LOCAL, GROUP_GLOBAL, GROUP_UNSEEN};
    const Program *const program = session_program(session);
    Variables variables = {0};
    for (size_t turn = 0; turn < COUNT(order) - !all; turn++)
        for (size_t i = 0; i < program->symbols.count; i++)
            if (is_listed(program, (int)i) && group_of(session, &program->symbols.items[i]) == order[turn])
                PUSH(variables, variable_of(session, (int)i));
    return variables;
}
