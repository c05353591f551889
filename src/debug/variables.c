#include "debug/variables.h"

#include "debug/state.h"
#include "timeline/effect.h"

int session_cell_before(const Session *session, int cell) {
    const int before = session->play.previous[session->selected][cell];
    return before == session_cpu(session)->cells[cell] ? UNCHANGED : before;
}

static Variable variable_of(const Session *session, int index) {
    const Program *const program = session_program(session);
    const Symbol *const symbol = &program->symbols.items[index];
    const Cpu *const cpu = session_cpu(session);
    Variable variable = {symbol->spelling,
                         symbol->value,
                         operand_value(symbol->value, cpu->pc, cpu->cells),
                         operand_cell(symbol->value, cpu->cells),
                         0,
                         UNCHANGED};
    if (symbol->value.kind == OPERAND_CONSTANT &&
        program->cell_symbols[CELL_MEMORY + symbol->value.value] == index)
        variable.cell = CELL_MEMORY + symbol->value.value;
    if (variable.cell != NO_CELL) {
        variable.content = cpu->cells[variable.cell];
        variable.before = session_cell_before(session, variable.cell);
    }
    return variable;
}

Variables session_variables(const Session *session) {
    const Program *const program = session_program(session);
    Variables variables = {0};
    for (size_t i = 0; i < program->symbols.count; i++)
        if (!program->symbols.items[i].is_label)
            PUSH(variables, variable_of(session, (int)i));
    return variables;
}
