#include "analysis/recursion.h"

#include "analysis/calls.h"
#include "asm/source_map.h"

bool procs_jump_out(const Program *program) {
    for (int pc = 0; pc < program->length; pc++) {
        const Position *const position = &program->positions[pc];
        const int target = constant_target(&program->code[pc]);
        if (position->proc == NO_SYMBOL || position->form == FORM_CALL || position->form == FORM_RETURN)
            continue;
        if (is_computed_jump(&program->code[pc]) ||
            (target >= 0 && program_position(program, target)->proc != position->proc))
            return true;
    }
    return false;
}

static int entry_of(const Flow *flow, int call) {
    return fixed_jump_target(&flow->program->code[call]);
}

/* The returns that can end a call: the `ret`s of its proc or, for a hand-written call, all hand-written
 * returns. */
static Set returns_of(const Flow *flow, int call) {
    const Position *const positions = flow->program->positions;
    const int proc = program_position(flow->program, entry_of(flow, call))->proc;
    Set returns = {{0}};
    for (int pc = 0; pc < flow->program->length; pc++) {
        const bool is_ret = positions[pc].form == FORM_RETURN;
        if (positions[call].form == FORM_CALL ? is_ret && positions[pc].proc == proc
                                              : !is_ret && set_has(&flow->returns, pc))
            set_add(&returns, pc);
    }
    return returns;
}

/* The calls that may be made in a call's frame, and after which it may still return. */
static Set inner_calls(const Flow *flow, int call) {
    const Set none = {{0}};
    const Set returns = returns_of(flow, call);
    const Set made = set_common(flow_reach_in_frame(flow, set_of(entry_of(flow, call)), &none), &flow->calls);
    Set inner = {{0}};
    FOR_EACH(other, &made) {
        const Set after = flow_reach_in_frame(flow, flow->return_points[other], &none);
        if (set_meets(&after, &returns))
            set_add(&inner, other);
    }
    return inner;
}

int find_recursion(const Flow *flow) {
    const Set calls = set_common(flow->calls, &flow->reachable);
    Set inner[MAX_INSTRUCTIONS] = {{{0}}};
    FOR_EACH(call, &calls)
        inner[call] = inner_calls(flow, call);
    FOR_EACH(through, &calls) /* Warshall's closure */
        FOR_EACH(call, &calls)
            if (set_has(&inner[call], through))
                set_join(&inner[call], &inner[through]);
    FOR_EACH(call, &calls)
        FOR_EACH(other, &inner[call])
            if (flow->program->positions[other].form == FORM_CALL &&
                entry_of(flow, other) == entry_of(flow, call))
                return other;
    return NO_RECURSION;
}
