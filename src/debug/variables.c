#include "debug/variables.h"

#include "debug/runs.h"
#include "debug/state.h"
#include "timeline/lines.h"

static int watched_cell_before(const Session *session, int cell) {
    for (size_t i = 0; i < session->arrived.hits.count; i++) {
        const Hit *const hit = &session->arrived.hits.items[i];
        if (hit->changed && hit->ghost == session->selected && hit->cell == cell &&
            hit->new_value == session_cpu(session)->cells[cell])
            return (int)hit->old_value;
    }
    return UNCHANGED;
}

/* Further back than a run, or before the ghost had done anything, nearly every cell differs. */
static bool is_worth_comparing(const Session *session, const Ghost *before) {
    return abs(session_game(session)->ghosts[session->selected].runs - before->runs) <= 1 &&
           (!session->arrived.may_go_far || instructions_done(before) > 0);
}

int session_cell_before(const Session *session, int cell) {
    const Ghost *const before = &session->loaded.previous[session->selected];
    if (!is_worth_comparing(session, before))
        return watched_cell_before(session, cell);
    return before->cpu.cells[cell] == session_cpu(session)->cells[cell] ? UNCHANGED : before->cpu.cells[cell];
}

typedef enum { GROUP_LOCAL, GROUP_GLOBAL, GROUP_UNSEEN } VariableGroup;

static VariableGroup group_of(const Session *session, const Symbol *symbol) {
    if (!symbol_is_local(symbol))
        return GROUP_GLOBAL;
    return scope_sees(session_scope(session), symbol) && symbol->kind != SYMBOL_RETURN_CELL ? GROUP_LOCAL
                                                                                            : GROUP_UNSEEN;
}

/* Whether its plain name means another cell, or a parameter, in the selected frame. */
static bool is_hidden(const Session *session, const Symbol *symbol) {
    const Resolution found = scope_resolve_quoted(session_scope(session), symbol->local);
    return found.symbol != symbol && (found.argument || (found.symbol && !found.symbol->is_label));
}

static char *shown_name(const Session *session, const Symbol *symbol) {
    if (!symbol_is_local(symbol))
        return xformat("%s%s", is_hidden(session, symbol) ? GLOBAL_PREFIX : "", symbol->spelling);
    const bool is_plain = group_of(session, symbol) == GROUP_LOCAL && !is_hidden(session, symbol);
    return xstrdup(is_plain ? symbol->local : symbol->spelling);
}

static Variable variable_of(const Session *session, int index) {
    const Program *const program = session_program(session);
    const Symbol *const symbol = &program->symbols.items[index];
    const Cpu *const cpu = session_cpu(session);
    Variable variable = {.name = shown_name(session, symbol),
                         .symbol = symbol,
                         .value = operand_value(symbol->value, cpu->pc, cpu->cells),
                         .cell = operand_cell(symbol->value, cpu->cells),
                         .before = UNCHANGED,
                         .length = symbol->length,
                         .is_local = group_of(session, symbol) == GROUP_LOCAL};
    if (symbol->value.kind == OPERAND_CONSTANT &&
        program->cell_symbols[CELL_MEMORY + symbol->value.value] == index)
        variable.cell = CELL_MEMORY + symbol->value.value;
    if (variable.cell != NO_CELL) {
        variable.content = cpu->cells[variable.cell];
        variable.before = session_cell_before(session, variable.cell);
    }
    return variable;
}

/* A name from lift.c or from the user is listed only while it is its cell's latest. */
static bool is_listed(const Program *program, int index) {
    const Symbol *const symbol = &program->symbols.items[index];
    return !symbol->is_label &&
           (symbol->author == BY_SOURCE || program->cell_symbols[operand_cell(symbol->value, NULL)] == index);
}

Variables session_variables(const Session *session, bool all) {
    static const VariableGroup order[] = {GROUP_LOCAL, GROUP_GLOBAL, GROUP_UNSEEN};
    const Program *const program = session_program(session);
    Variables variables = {0};
    for (size_t turn = 0; turn < COUNT(order) - !all; turn++)
        for (size_t i = 0; i < program->symbols.count; i++)
            if (is_listed(program, (int)i) && group_of(session, &program->symbols.items[i]) == order[turn])
                PUSH(variables, variable_of(session, (int)i));
    return variables;
}

void variables_free(Variables variables) {
    for (size_t i = 0; i < variables.count; i++)
        free(variables.items[i].name);
    free(variables.items);
}

static void add_cell(int *cells, int *count, Set *seen, int cell) {
    if (cell != NO_CELL && !set_has(seen, cell)) {
        set_add(seen, cell);
        cells[(*count)++] = cell;
    }
}

/* A line's cells are those of its own instructions and of its macros, but not those of what it calls. */
int session_cells_in_use(Session *session, int *cells) {
    Set seen = {{0}};
    int count = 0;
    if (session_is_running(session)) {
        const int level = session_macro_level(session, session->selected);
        const Recording *const run = session_latest_run(session);
        const int first = session_cpu(session)->steps;
        const int end = MAX(step_after_line(run, first, level), first + 1);
        for (int step = first; step < end && step < run->count; step++) {
            if (run->steps[step].depth != run->steps[first].depth ||
                run->program->positions[run->steps[step].pc].form == FORM_CALL)
                continue;
            for (int i = 0; i < MAX_OPERANDS; i++)
                add_cell(cells, &count, &seen, run->steps[step].operands[i].cell);
        }
    }
    for (size_t i = 0; i < session->stops.list.count; i++) {
        const Stop *const stop = session->stops.list.items[i];
        if (stop->watched && stop_is_live(stop) && stop_is_for(stop, session->selected) &&
            stop->spec.location.program == session_program_index(session, session->selected))
            FOR_EACH(cell, &stop->watched->uses.cells)
                add_cell(cells, &count, &seen, cell);
    }
    for (int cell = 0; cell < CELL_COUNT; cell++)
        if (session_cell_before(session, cell) != UNCHANGED)
            add_cell(cells, &count, &seen, cell);
    return count;
}
