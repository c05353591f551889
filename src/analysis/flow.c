#include "analysis/flow.h"

#include "analysis/calls.h"
#include "analysis/liveness.h"

enum { VISITS_BEFORE_WIDENING = 24 };

typedef struct {
    Flow *flow;
    Set pending;
    int visits[MAX_INSTRUCTIONS];
    bool loops;
} Solver;

static Set possible_successors(const Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    Set next = {{0}};
    if (writes_pc(instruction)) {
        const Fact target = state_read(&flow->states[pc], instruction->operands[1], pc);
        FOR_EACH(value, &target.values)
            set_add(&next, isa_jump((uint8_t)pc, (uint8_t)value));
    } else if (instruction->opcode != OP_HLT) {
        set_add(&next, (uint8_t)(pc + 1));
    }
    if (is_branch(instruction))
        set_add(&next, isa_jump((uint8_t)pc, instruction->operands[0].value));
    return next;
}

static bool follow_edge(const Flow *flow, int from, int to, State *state, bool widen) {
    const Instruction *const instruction = &flow->program->code[from];
    const int onward = (uint8_t)(from + 1);
    *state = flow->states[from];
    state_execute(state, instruction, from, widen);
    if (instruction->opcode == OP_DIV) {
        const Fact divisor = state_read(&flow->states[from], instruction->operands[1], from);
        return set_next(&divisor.values, 1) != SET_END;
    }
    if (!is_branch(instruction) || isa_jump((uint8_t)from, instruction->operands[0].value) == onward)
        return true;
    return state_assume(state, instruction, from, to != onward);
}

bool flow_along(const Flow *flow, int from, int to, State *state) {
    return set_has(&flow->successors[from], to) && follow_edge(flow, from, to, state, false);
}

static void arrive(Solver *solver, int pc, const State *state) {
    if (state_join(&solver->flow->states[pc], state))
        set_add(&solver->pending, pc);
}

static bool may_end_run(const Flow *flow, int pc) {
    const Instruction *const instruction = &flow->program->code[pc];
    if (instruction->opcode != OP_DIV)
        return instruction->opcode == OP_HLT;
    const Fact divisor = state_read(&flow->states[pc], instruction->operands[1], pc);
    return set_has(&divisor.values, 0);
}

/* Cells carry over into the next run. In a program that loops, the budget can end a run anywhere. */
static void visit(Solver *solver, int pc, State *state) {
    Flow *const flow = solver->flow;
    const Set next = possible_successors(flow, pc);
    const bool widen = ++solver->visits[pc] > VISITS_BEFORE_WIDENING;
    set_add(&flow->reachable, pc);
    if (may_end_run(flow, pc))
        set_add(&flow->successors[pc], RUN_END);
    if (may_end_run(flow, pc) || solver->loops)
        arrive(solver, 0, &flow->states[pc]);
    FOR_EACH(to, &next) {
        if (!follow_edge(flow, pc, to, state, widen))
            continue;
        set_add(&flow->successors[pc], to);
        if (to >= flow->program->length)
            set_add(&flow->successors[pc], RUN_END);
        arrive(solver, to < flow->program->length ? to : 0, state);
    }
}

static bool jumps_back(const Program *program) {
    for (int pc = 0; pc < program->length; pc++) {
        const int target = constant_target(&program->code[pc]);
        if ((target >= 0 && target < pc) || is_computed_jump(&program->code[pc]))
            return true;
    }
    return program->length == MAX_INSTRUCTIONS;
}

static void solve(Flow *flow) {
    Solver solver = {.flow = flow, .pending = set_of(0), .loops = jumps_back(flow->program)};
    State state;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        flow->states[0].cells[cell] = (Fact){set_of(0), PLAIN_NUMBER};
    while (set_size(&solver.pending))
        FOR_EACH(pc, &solver.pending) {
            set_remove(&solver.pending, pc);
            visit(&solver, pc, &state);
        }
}

Flow *flow_analyse(const Program *program) {
    Flow *const flow = xcalloc(1, sizeof(Flow) + (size_t)program->length * sizeof(State));
    flow->program = program;
    solve(flow);
    flow->resolved = true;
    for (int pc = 0; pc < program->length; pc++) {
        const Set *const next = &flow->successors[pc];
        if (is_computed_jump(&program->code[pc]) &&
            (set_size(next) > MAX_RESOLVED_TARGETS || (set_size(next) > 2 && set_has(next, RUN_END))))
            flow->resolved = false;
    }
    flow_find_calls(flow);
    flow_find_liveness(flow);
    return flow;
}
