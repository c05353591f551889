/* An abstract interpreter. It keeps a set of possible values for each cell at each instruction, and grows the
 * sets until none changes. They over-approximate, so a check fires only on what holds for a whole set. Where
 * a computed jump is left with too many targets, those of the sample games (sampling.h) are taken instead.
 * The result is then no longer a proof, so the jump is put in the flow's `observed`, and the user is told.
 *
 * A context is a chain of calls. A node is an instruction in a context, and has a state of its own, so the
 * values of one caller do not leak through a subroutine to another.
 *
 * A sum is widened to any byte only once its own result has kept on growing, which takes a real loop.
 *
 * Cells carry over into the next run. If the nodes have a cycle, or a path of 1024, the budget can end a run
 * anywhere, and then all that is ever written carries over. */
#include "analysis/solver.h"

#include <string.h>

enum { GROWTHS_BEFORE_WIDENING = 12, MAX_NODES = 2000, MAX_CONTEXTS = 200, OUTSIDE = 0, NO_NODE = -1 };

typedef struct {
    int parent, call;
    int nodes[MAX_INSTRUCTIONS];
} CallContext;

typedef struct {
    int context, pc;
    bool pending;
    int growths, result_size;
    LIST(int) next;
    int longest; /* the steps that a run can take from here; 0 if not yet known */
    State state;
} Node;

typedef struct {
    Flow *flow;
    const Set *seen;
    RunScope runs;
    Set return_points; /* of every call */
    LIST(CallContext) contexts;
    LIST(Node *) nodes;
    State carried, scratch;
    bool may_overrun, gave_up;
} Solver;

static bool follow_edge(const Instruction *instruction, int from, int to, const State *before, State *state,
                        bool widen) {
    const int onward = (uint8_t)(from + 1);
    *state = *before;
    state_execute(state, instruction, from, widen);
    if (instruction->opcode == OP_DIV) {
        const Fact divisor = state_read(before, instruction->operands[1], from);
        return set_next(&divisor.values, 1) != SET_END;
    }
    if (!is_branch(instruction) || isa_jump((uint8_t)from, instruction->operands[0].value) == onward)
        return true;
    return state_assume(state, instruction, from, to != onward);
}

bool flow_along(const Flow *flow, int from, int to, State *state) {
    return set_has(&flow->successors[from], to) &&
           follow_edge(&flow->program->code[from], from, to, &flow->states[from], state, false);
}

static int add_context(Solver *solver, int parent, int call) {
    PUSH(solver->contexts, (CallContext){parent, call});
    memset(solver->contexts.items[solver->contexts.count - 1].nodes, NO_NODE, sizeof(int) * MAX_INSTRUCTIONS);
    return (int)solver->contexts.count - 1;
}

/* A call that is already in the chain starts again from there, so recursion makes no new contexts. */
static int context_of_call(Solver *solver, int context, int call) {
    for (int outer = context; outer != OUTSIDE; outer = solver->contexts.items[outer].parent)
        if (solver->contexts.items[outer].call == call)
            return outer;
    for (int other = OUTSIDE + 1; other < (int)solver->contexts.count; other++)
        if (solver->contexts.items[other].parent == context && solver->contexts.items[other].call == call)
            return other;
    return solver->contexts.count < MAX_CONTEXTS ? add_context(solver, context, call) : context;
}

static int context_after(Solver *solver, const Node *node, int to) {
    if (set_has(&solver->flow->unresolved, node->pc))
        return OUTSIDE;
    if (set_has(&solver->flow->calls, node->pc))
        return context_of_call(solver, node->context, node->pc);
    for (int outer = node->context; outer != OUTSIDE; outer = solver->contexts.items[outer].parent)
        if (set_has(&solver->flow->return_points[solver->contexts.items[outer].call], to))
            return solver->contexts.items[outer].parent;
    return node->context;
}

static int arrive(Solver *solver, int context, int pc, const State *state) {
    if (solver->nodes.count >= MAX_NODES && solver->contexts.items[context].nodes[pc] == NO_NODE)
        context = OUTSIDE;
    int *const index = &solver->contexts.items[context].nodes[pc];
    if (*index == NO_NODE) {
        Node *const node = xcalloc(1, sizeof *node);
        node->context = context;
        node->pc = pc;
        *index = (int)solver->nodes.count;
        PUSH(solver->nodes, node);
    }
    Node *const node = solver->nodes.items[*index];
    node->pending |= state_join(&node->state, state);
    return *index;
}

static void link_nodes(Node *node, int next) {
    for (size_t i = 0; i < node->next.count; i++)
        if (node->next.items[i] == next)
            return;
    PUSH(node->next, next);
}

static Set own_return_points(const Solver *solver, const Node *node) {
    return node->context == OUTSIDE ? (Set){{0}}
                                    : solver->flow->return_points[solver->contexts.items[node->context].call];
}

/* Whether a computed jump has too many targets to be of use. As a rule, it is a return through a stack whose
 * pointer is not known. */
static bool has_too_many_targets(const Solver *solver, const Node *node, const Set *targets) {
    const Set own = own_return_points(solver, node);
    const Set returns = set_common(*targets, &solver->return_points);
    const bool strays = set_meets(targets, &own) && set_size(&returns) > set_size(&own) + 1;
    return set_size(targets) > MAX_RESOLVED_TARGETS || (node->context != OUTSIDE && strays) ||
           (set_size(targets) > 2 && set_next(targets, solver->flow->program->length) != SET_END);
}

/* A jump that games have shown to return is taken to return to its own caller. */
static Set likely_targets(Solver *solver, const Node *node) {
    const Set *const seen = &solver->seen[node->pc];
    Set targets = set_meets(seen, &solver->return_points) ? own_return_points(solver, node) : (Set){{0}};
    FOR_EACH(target, seen)
        if (!set_has(&solver->return_points, target) || node->context == OUTSIDE)
            set_add(&targets, target);
    return targets;
}

static Set computed_targets(Solver *solver, const Node *node) {
    Flow *const flow = solver->flow;
    const Fact fact = state_read(&node->state, flow->program->code[node->pc].operands[1], node->pc);
    Set targets = {{0}};
    FOR_EACH(value, &fact.values)
        set_add(&targets, isa_jump((uint8_t)node->pc, (uint8_t)value));
    if (!has_too_many_targets(solver, node, &targets))
        return targets;
    solver->gave_up = !solver->seen;
    if (!solver->seen)
        return (Set){{0}};
    if (set_size(&solver->seen[node->pc]) == 0 ||
        set_size(&solver->seen[node->pc]) > MAX_RESOLVED_TARGETS / 2) {
        set_add(&flow->unresolved, node->pc);
        return targets;
    }
    set_add(&flow->observed, node->pc);
    return set_common(likely_targets(solver, node), &targets);
}

static Set possible_successors(Solver *solver, const Node *node) {
    const Instruction *const instruction = &solver->flow->program->code[node->pc];
    if (writes_pc(instruction))
        return computed_targets(solver, node);
    Set next = instruction->opcode == OP_HLT ? (Set){{0}} : set_of((uint8_t)(node->pc + 1));
    if (is_branch(instruction))
        set_add(&next, isa_jump((uint8_t)node->pc, instruction->operands[0].value));
    return next;
}

static bool may_end_run(const Instruction *instruction, const Node *node) {
    if (instruction->opcode != OP_DIV)
        return instruction->opcode == OP_HLT;
    const Fact divisor = state_read(&node->state, instruction->operands[1], node->pc);
    return set_has(&divisor.values, 0);
}

static void note_writes(Solver *solver, Node *node, const State *after) {
    const Access access = instruction_access(&solver->flow->program->code[node->pc]);
    int size = 0;
    for (int i = 0; i < access.write_count; i++) {
        const Set cells = state_cells(&node->state, access.writes[i]);
        FOR_EACH(cell, &cells) {
            size = MAX(size, set_size(&after->cells[cell].values));
            if (solver->may_overrun)
                fact_join(&solver->carried.cells[cell], &after->cells[cell]);
        }
    }
    node->growths += size > node->result_size;
    node->result_size = MAX(node->result_size, size);
}

static void visit(Solver *solver, Node *node) {
    Flow *const flow = solver->flow;
    const int pc = node->pc;
    const Instruction *const instruction = &flow->program->code[pc];
    const Set next = possible_successors(solver, node);
    State *const state = &solver->scratch;
    node->pending = false;
    if (may_end_run(instruction, node)) {
        set_add(&flow->successors[pc], RUN_END);
        state_join(&solver->carried, &node->state);
    }
    FOR_EACH(to, &next) {
        if (!follow_edge(instruction, pc, to, &node->state, state, node->growths > GROWTHS_BEFORE_WIDENING))
            continue;
        note_writes(solver, node, state);
        set_add(&flow->successors[pc], to);
        if (to < flow->program->length) {
            link_nodes(node, arrive(solver, context_after(solver, node, to), to, state));
        } else {
            set_add(&flow->successors[pc], RUN_END);
            state_join(&solver->carried, state);
        }
    }
}

/* Lower addresses go first, and a call before what follows it, so most nodes are visited after all that lead
 * to them. */
static bool sweep(Solver *solver, int context) {
    bool visited = false;
    for (int pc = 0; pc < solver->flow->program->length && !solver->gave_up; pc++) {
        const int index = solver->contexts.items[context].nodes[pc];
        Node *const node = index == NO_NODE ? NULL : solver->nodes.items[index];
        if (node && node->pending) {
            visit(solver, node);
            visited = true;
        }
        for (int inner = context + 1;
             node && set_has(&solver->flow->calls, pc) && inner < (int)solver->contexts.count; inner++)
            while (solver->contexts.items[inner].parent == context &&
                   solver->contexts.items[inner].call == pc && sweep(solver, inner))
                visited = true;
    }
    return visited;
}

/* The values that carry over are joined to address 0 only once all else has settled, because that makes every
 * node pending again. */
static void settle(Solver *solver) {
    for (bool visited = true; visited;) {
        arrive(solver, OUTSIDE, 0, &solver->carried);
        visited = false;
        while (sweep(solver, OUTSIDE))
            visited = solver->runs == EVERY_RUN;
    }
}

static int longest_path(Solver *solver, Node *node) {
    if (node->longest)
        return node->longest;
    int longest = 0;
    node->longest = BUDGET; /* which is what a cycle back to here finds */
    for (size_t i = 0; i < node->next.count && longest < BUDGET; i++) {
        const int length = longest_path(solver, solver->nodes.items[node->next.items[i]]);
        longest = MAX(longest, length);
    }
    return node->longest = MIN(longest + 1, BUDGET);
}

bool flow_solve(Flow *flow, const Set *seen, RunScope runs) {
    Solver *const solver = xcalloc(1, sizeof *solver);
    solver->flow = flow;
    solver->seen = seen;
    solver->runs = runs;
    memset(flow->successors, 0, sizeof flow->successors);
    FOR_EACH(call, &flow->calls)
        set_join(&solver->return_points, &flow->return_points[call]);
    for (int cell = 0; cell < CELL_COUNT; cell++)
        solver->carried.cells[cell] = (Fact){set_of(0), PLAIN_NUMBER};
    add_context(solver, OUTSIDE, 0);
    settle(solver);
    solver->may_overrun = solver->nodes.count && longest_path(solver, solver->nodes.items[0]) == BUDGET;
    for (size_t i = 0; i < solver->nodes.count; i++)
        solver->nodes.items[i]->pending = solver->may_overrun;
    if (runs == EVERY_RUN)
        settle(solver);
    for (size_t i = 0; i < solver->nodes.count; i++) {
        Node *const node = solver->nodes.items[i];
        if (!solver->gave_up) {
            set_add(&flow->reachable, node->pc);
            state_join(&flow->states[node->pc], &node->state);
        }
        free(node->next.items);
        free(node);
    }
    const bool solved = !solver->gave_up;
    free(solver->nodes.items);
    free(solver->contexts.items);
    free(solver);
    return solved;
}
