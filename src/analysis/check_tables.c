/* Checks on tables. A table is filled when control passes its line, so it must not be read before that, and
 * nothing else may write it. */
#include "analysis/checker.h"
#include "analysis/sampling.h"

/* For each instruction, the cells of tables that it may read while they are still to be filled. */
typedef struct {
    const Program *program;
    Set cells[MAX_INSTRUCTIONS];
    Set addresses; /* that have any */
} EarlyReads;

/* The instructions that a run can reach without passing `fill`. A return is taken to lead back only to calls
 * that have been reached. */
static Set reached_before(const Flow *flow, int fill) {
    const Set stop = set_of(fill);
    Set points = {{0}}; /* the return points of the calls not reached yet */
    FOR_EACH(call, &flow->calls)
        set_join(&points, &flow->return_points[call]);
    Set reached = set_of(0);
    for (Set before = {{0}}; set_join(&before, &reached);) {
        const Set passed = set_common(set_without(before, &stop), &flow->reachable);
        FOR_EACH(pc, &passed)
            points = set_without(points, &flow->return_points[pc]);
        FOR_EACH(pc, &passed) {
            const Set next = set_has(&flow->returns, pc) ? set_without(flow->successors[pc], &points)
                                                         : flow->successors[pc];
            set_join(&reached, &next);
        }
    }
    return set_common(reached, &flow->reachable);
}

static void find_early_reads(const Flow *flow, EarlyReads *early) {
    const Program *const program = flow->program;
    *early = (EarlyReads){program};
    for (int fill = 0; fill < program->length; fill++) {
        const int cell = direct_cell(program->code[fill].operands[0]);
        const Set reached =
            program->positions[fill].form == FORM_FILL ? reached_before(flow, fill) : (Set){{0}};
        FOR_EACH(pc, &reached)
            if (set_has(&flow->reads[pc], cell)) {
                set_add(&early->cells[pc], cell);
                set_add(&early->addresses, pc);
            }
    }
}

/* The table cells that those operands touch. A pointer counts only if it is sure to be in a table. */
static Set table_cells_of(const Flow *flow, int pc, const Operand *operands, int count) {
    Set cells = {{0}};
    for (int i = 0; i < count; i++) {
        const Set own = state_cells(&flow->states[pc], operands[i]);
        if (set_is_within(&own, &flow->program->table_cells))
            set_join(&cells, &own);
    }
    return cells;
}

typedef struct {
    const EarlyReads *suspected;
    EarlyReads *shown;
} TableSample;

/* A table's zeros have no fill instruction, so a suspected cell that holds 0 has not been filled yet. */
static void note_early_read(void *context, const Cpu *cpu) {
    const TableSample *const sample = context;
    const Set *const suspected = &sample->suspected->cells[cpu->pc];
    const Access access = instruction_access(&sample->suspected->program->code[cpu->pc]);
    for (int i = 0; i < access.read_count; i++) {
        const int cell = operand_cell(access.reads[i], cpu->cells);
        if (cell != NO_CELL && set_has(suspected, cell) && cpu->cells[cell] == 0)
            set_add(&sample->shown->cells[cpu->pc], cell);
    }
}

/* A table may be filled just once, behind a flag, so a path that avoids its line is no proof. That path must
 * be possible in the first run, or be taken in a sample game. */
static void check_reads(Checker *checker) {
    const Program *const program = checker->program;
    EarlyReads suspected;
    EarlyReads shown;
    find_early_reads(checker->flow, &suspected);
    if (!set_size(&suspected.addresses))
        return;
    Flow *const first = flow_analyse_runs(program, FIRST_RUN);
    find_early_reads(first, &shown);
    for (int pc = 0; pc < program->length; pc++) {
        const Access access = instruction_access(&program->code[pc]);
        shown.cells[pc] =
            set_common(table_cells_of(first, pc, access.reads, access.read_count), &shown.cells[pc]);
    }
    free(first);
    sample_games(program, &suspected.addresses, note_early_read, &(TableSample){&suspected, &shown});
    for (int pc = 0; pc < program->length; pc++) {
        const int cell = set_next(&shown.cells[pc], 0);
        if (cell != SET_END)
            WARN(checker, CHECK_MISUSED_TABLE, program_span(program, pc),
                 "this can read %s as 0, before line %s has filled the table; move that line up",
                 cell_phrase(checker, cell),
                 span_line_name(program, program->symbols.items[program->cell_symbols[cell]].span).text);
    }
}

/* The assembler has refused any write that names the table. */
static void check_writes(Checker *checker) {
    const Program *const program = checker->program;
    FOR_EACH(pc, &checker->flow->reachable) {
        const Access access = instruction_access(&program->code[pc]);
        const Set written = table_cells_of(checker->flow, pc, access.writes, access.write_count);
        if (set_size(&written) && program->positions[pc].form != FORM_FILL)
            WARN(checker, CHECK_MISUSED_TABLE, program_span(program, pc),
                 "this writes %s through a pointer, but a table cannot be written; declare it with var",
                 cell_phrase(checker, set_next(&written, 0)));
    }
}

void check_tables(Checker *checker) {
    if (!set_size(&checker->program->table_cells))
        return;
    check_reads(checker);
    check_writes(checker);
}
