/* Checks on cells and their names. */
#include "analysis/best_so_far.h"
#include "analysis/checker.h"

/* Stores that tidy code makes on purpose: a first value, the last step of a pointer, a return address. */
static bool is_deliberate_store(const Checker *checker, int pc, int cell, bool is_read) {
    const Instruction *const instruction = &checker->program->code[pc];
    const Operand source = instruction->operands[1];
    if (instruction->opcode != OP_MOV)
        return opcode_sums(instruction->opcode) && is_pointer(checker->program, cell);
    if (source.kind == OPERAND_PC || same_operand(instruction->operands[0], source))
        return true;
    if (source.kind != OPERAND_CONSTANT)
        return false;
    if (source.value == 0)
        return is_read;
    const int call = set_next(&checker->flow->calls, pc);
    return call != SET_END && set_has(&checker->flow->return_points[call], source.value);
}

static bool is_unread(const Checker *checker, int pc) {
    return !set_meets(&checker->flow->writes[pc], &checker->flow->live_out[pc]);
}

/* The last step of an unrolled search keeps its best as the others do, although nothing needs it. */
static bool ends_search(const Program *program, int pc) {
    enum { SOON = 4 };
    const Operand *const copy = program->code[pc].operands;
    for (int branch = MAX(pc - SOON, 0); program->code[pc].opcode == OP_MOV && branch < pc; branch++) {
        const Operand *const sides = &program->code[branch].operands[1];
        const int kept = same_operand(sides[0], copy[0]) ? 1 : 0;
        if (is_branch(&program->code[branch]) && same_operand(sides[kept], copy[1]) &&
            same_operand(sides[!kept], copy[0]) && end_kept(program, branch) != BEST_UNKNOWN)
            return true;
    }
    return false;
}

/* The first other store to the cell that control can come to from pc, in this run or else in the next; or pc.
 */
static int next_store(const Flow *flow, int pc, int cell) {
    Set seen = flow->successors[pc];
    for (Set front = seen; set_size(&front);) {
        Set next = {{0}};
        FOR_EACH(here, &front) {
            if (here != pc && here < flow->program->length && set_has(&flow->writes[here], cell))
                return here;
            set_join(&next, here < flow->program->length ? &flow->successors[here] : &(Set){{1}});
        }
        front = set_without(next, &seen);
        set_join(&seen, &next);
    }
    return pc;
}

/* `is_read` says whether any instruction reads the cell. */
static bool is_excused_store(const Checker *checker, int pc, int cell, bool is_read) {
    const Position *const position = &checker->program->positions[pc];
    return ends_search(checker->program, pc) || position->form == FORM_CALL ||
           (position->form == FORM_FILL && is_read) || set_has(&checker->explained, pc) ||
           checker->program->code[pc].operands[0].kind == OPERAND_INDIRECT ||
           set_single(&checker->flow->successors[pc]) == RUN_END ||
           is_deliberate_store(checker, pc, cell, is_read);
}

static void check_stores(Checker *checker) {
    const Flow *const flow = checker->flow;
    Set read = {{0}};
    Set reported = {{0}};
    for (int pc = 0; pc < checker->program->length; pc++)
        set_join(&read, &flow->reads[pc]);
    FOR_EACH(pc, &flow->reachable) {
        const Instruction *const instruction = &checker->program->code[pc];
        const int cell = set_next(&flow->writes[pc], 0);
        if (cell == SET_END || !holds_in_every_use(checker, pc, is_unread) || set_has(&reported, cell) ||
            is_excused_store(checker, pc, cell, set_has(&read, cell)))
            continue;
        const Span place = program_span(checker->program, pc);
        if (instruction->opcode == OP_INT) {
            NOTE(checker, CHECK_DEAD_STORE, place,
                 "nothing reads the answer of int %d; is it overwritten too soon?",
                 instruction->operands[0].value);
        } else if (set_has(&read, cell)) {
            warn_or_note(checker, cell >= CELL_MEMORY ? SEVERITY_WARNING : SEVERITY_NOTE, CHECK_DEAD_STORE,
                         place, "nothing reads this value of %s before line %s overwrites it",
                         cell_phrase(checker, cell),
                         program_line_name(checker->program, next_store(flow, pc, cell)).text);
        } else {
            NOTE(checker, CHECK_DEAD_STORE, place, "%s is written but never read; is a use of it missing?",
                 cell_phrase(checker, cell));
            set_add(&reported, cell);
        }
    }
}

static bool is_idle_difference(const Checker *checker, int pc) {
    const Flow *const flow = checker->flow;
    const Instruction *const instruction = &checker->program->code[pc];
    if (instruction->opcode != OP_SUB || pc + 1 == checker->program->length ||
        set_meets(&flow->writes[pc], &flow->needed[pc + 1]))
        return false;
    const uint64_t kinds = state_read(&flow->states[pc], instruction->operands[0], pc).meanings;
    return (kinds == 1U << MEANS_X || kinds == 1U << MEANS_Y) &&
           state_read(&flow->states[pc], instruction->operands[1], pc).meanings == kinds;
}

/* A stray store to a register is common and harmless, but nobody works out a distance by accident. */
static void check_differences(Checker *checker) {
    FOR_EACH(pc, &checker->flow->reachable)
        if (checker->program->code[pc].operands[0].kind == OPERAND_REGISTER &&
            holds_in_every_use(checker, pc, is_idle_difference)) {
            const int cell = set_next(&checker->flow->writes[pc], 0);
            WARN(checker, CHECK_DEAD_STORE, program_span(checker->program, pc),
                 "this difference of coordinates decides nothing: %s is overwritten before any test or "
                 "request uses it",
                 cell_phrase(checker, cell));
            set_add(&checker->explained, pc);
        }
}

static bool is_named_in_source(const Program *program, int cell) {
    return program->cell_symbols[cell] != NO_SYMBOL &&
           program->symbols.items[program->cell_symbols[cell]].author == BY_SOURCE;
}

static void check_reads(Checker *checker) {
    Set known = checker->written;
    FOR_EACH(pc, &checker->flow->reachable) {
        const Instruction *const instruction = &checker->program->code[pc];
        const Access access = instruction_access(instruction);
        for (int i = 0; i < access.read_count && fixed_jump_target(instruction) < 0; i++) {
            const int cell = operand_cell(access.reads[i], NULL);
            if (cell == NO_CELL || set_has(&known, cell))
                continue;
            WARN(checker, CHECK_NEVER_WRITTEN, program_span(checker->program, pc),
                 "%s is read but never written, so it is always 0; %s", cell_phrase(checker, cell),
                 cell >= CELL_MEMORY && !is_named_in_source(checker->program, cell)
                     ? "was a constant meant, without brackets?"
                     : "is a store to it missing?");
            set_add(&known, cell);
        }
    }
}

/* `%b :: %a` shares a cell on purpose, so names count as one if they lead to one definition. */
static const Symbol *root_name(const Program *program, int symbol) {
    while (program->symbols.items[symbol].alias != NO_SYMBOL)
        symbol = program->symbols.items[symbol].alias;
    return &program->symbols.items[symbol];
}

static void check_shared_cells(Checker *checker) {
    const Program *const program = checker->program;
    const Symbol *names[CELL_COUNT] = {0};
    Set reported = {{0}};
    for (int pc = 0; pc < program->length; pc++)
        for (int i = 0; i < MAX_OPERANDS; i++) {
            const Operand operand = program->code[pc].operands[i];
            if (operand.kind != OPERAND_MEMORY || program->positions[pc].symbols[i] == NO_SYMBOL)
                continue;
            const int cell = operand_cell(operand, NULL);
            const Symbol *const name = root_name(program, program->positions[pc].symbols[i]);
            const Symbol *const other = names[cell];
            names[cell] = name;
            if (!other || other == name || set_has(&reported, cell))
                continue;
            const Symbol *const first = MIN(name, other);
            const Symbol *const second = MAX(name, other);
            WARN(checker, CHECK_SHARED_CELL, second->span,
                 "%s is [%d], and so is %s on line %s; give it a cell of its own, or define it as %s",
                 second->spelling, operand.value, first->spelling, span_line_name(program, first->span).text,
                 first->spelling);
            set_add(&reported, cell);
        }
}

static void check_divisors(Checker *checker) {
    FOR_EACH(pc, &checker->flow->reachable)
        if (checker->program->code[pc].opcode == OP_DIV &&
            set_single(&checker->flow->successors[pc]) == RUN_END)
            WARN(checker, CHECK_ZERO_DIVISOR, operand_span(checker, pc, 1),
                 "this always divides by 0, which ends the run; to end it on purpose, use hlt");
}

void check_data(Checker *checker) {
    check_differences(checker);
    check_stores(checker);
    check_reads(checker);
    check_shared_cells(checker);
    check_divisors(checker);
}
