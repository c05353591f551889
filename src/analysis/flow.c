#include "analysis/flow.h"

#include <string.h>

#include "analysis/calls.h"
#include "analysis/liveness.h"
#include "analysis/sampling.h"
#include "analysis/solver.h"

/* The successors that the instructions name, with none for computed jumps. That is enough for a first guess
 * at the calls. */
static void sketch_successors(Flow *flow) {
    for (int pc = 0; pc < flow->program->length; pc++) {
        const Instruction *const instruction = &flow->program->code[pc];
        if (constant_target(instruction) >= 0)
            set_add(&flow->successors[pc], constant_target(instruction));
        if (!writes_pc(instruction) && fixed_jump_target(instruction) < 0 && instruction->opcode != OP_HLT)
            set_add(&flow->successors[pc], pc + 1);
    }
}

Flow *flow_analyse_runs(const Program *program, RunScope runs) {
    Flow *const flow = xcalloc(1, sizeof(Flow) + (size_t)program->length * sizeof(State));
    flow->program = program;
    sketch_successors(flow);
    flow_find_calls(flow);
    if (!flow_solve(flow, NULL, runs)) {
        Set seen[MAX_INSTRUCTIONS] = {{{0}}};
        sample_jumps(program, seen);
        flow_solve(flow, seen, runs);
    }
    flow->calls = flow->returns = (Set){{0}};
    memset(flow->return_points, 0, sizeof flow->return_points);
    flow_find_calls(flow);
    flow_find_liveness(flow);
    return flow;
}
