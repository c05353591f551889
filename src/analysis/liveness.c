#include "analysis/liveness.h"

static Set cells_of(const State *state, const Operand *operands, int count) {
    Set cells = {{0}};
    for (int i = 0; i < count; i++) {
        const Set more = state_cells(state, operands[i]);
        set_join(&cells, &more);
    }
    return cells;
}

static void find_accesses(Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    const Access access = instruction_access(instruction);
    flow->reads[pc] = cells_of(&flow->states[pc], access.reads, access.read_count);
    flow->writes[pc] = cells_of(&flow->states[pc], access.writes, access.write_count);
    if (is_interrupt(instruction, INT_PRINT))
        flow->reads[pc] = set_range(0, REGISTER_COUNT - 1);
}

static bool overwrites(const Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    if (instruction->opcode == OP_INT)
        return state_answers(&flow->states[pc], instruction->operands[0].value);
    return set_size(&flow->writes[pc]) == 1;
}

/* The budget can end a run in any loop, and the next run then reads what it left. */
static bool update_live(Flow *flow, int pc) {
    Set *const after = &flow->live_out[pc];
    FOR_EACH(to, &flow->successors[pc]) {
        const bool loops = set_has(&flow->calls, pc) ? set_next(&flow->return_points[pc], 0) <= pc
                                                     : to <= pc && !set_has(&flow->returns, pc);
        if (to < flow->program->length)
            set_join(after, &flow->live_in[to]);
        if (to == RUN_END || loops)
            set_join(after, &flow->live_in[0]);
    }
    Set before = *after;
    if (overwrites(flow, pc))
        FOR_EACH(cell, &flow->writes[pc])
            set_remove(&before, cell);
    set_join(&before, &flow->reads[pc]);
    return set_join(&flow->live_in[pc], &before);
}

/* A cell is needed if it decides a jump or an interrupt, or goes into a cell that is needed. A register that
 * the next run needs is needed at the end of this one. Memory is not carried over in that way, since scratch
 * cells would then hide every mistake; instead a store to memory counts if the cell is live. */
static bool update_needs(Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    Set needed = {{0}};
    FOR_EACH(to, &flow->successors[pc])
        if (to < flow->program->length)
            set_join(&needed, &flow->needed[to]);
    for (int cell = 0; cell < REGISTER_COUNT && set_has(&flow->successors[pc], RUN_END); cell++)
        if (set_has(&flow->needed[0], cell))
            set_add(&needed, cell);
    const bool matters = !set_size(&flow->writes[pc]) || set_meets(&flow->writes[pc], &needed) ||
                         instruction->opcode == OP_DIV ||
                         (set_next(&flow->writes[pc], CELL_MEMORY) != SET_END &&
                          set_meets(&flow->writes[pc], &flow->live_out[pc]));
    if (overwrites(flow, pc))
        FOR_EACH(cell, &flow->writes[pc])
            set_remove(&needed, cell);
    if (matters)
        set_join(&needed, &flow->reads[pc]);
    return set_join(&flow->needed[pc], &needed);
}

static void iterate(Flow *flow, bool (*step)(Flow *, int)) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int pc = flow->program->length; pc-- > 0;)
            changed |= step(flow, pc);
    }
}

void flow_find_liveness(Flow *flow) {
    for (int pc = 0; pc < flow->program->length; pc++)
        find_accesses(flow, pc);
    iterate(flow, update_live);
    iterate(flow, update_needs);
}
