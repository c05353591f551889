/* Checks on where control can go. */
#include "analysis/best_so_far.h"
#include "analysis/calls.h"
#include "analysis/checker.h"
#include "analysis/loops.h"

static bool falls_through(const Instruction *instruction) {
    return instruction->opcode != OP_HLT && !writes_pc(instruction) && fixed_jump_target(instruction) < 0;
}

/* The reachable code, and also the code behind a test that always goes one way. That is not reported as
 * unreachable, because the test may be a switch for debugging. */
static Set reachable_as_written(const Checker *checker) {
    const Flow *const flow = checker->flow;
    Set reached = flow->reachable;
    for (Set before = {{0}}; set_join(&before, &reached);)
        for (int pc = 0; pc < checker->program->length; pc++) {
            const Instruction *const instruction = &checker->program->code[pc];
            const int *const symbols = checker->program->positions[pc].symbols;
            const bool switched = is_branch(instruction) && symbols[1] != symbols[2];
            if (!set_has(&reached, pc))
                continue;
            if (is_computed_jump(instruction) && !set_has(&flow->reachable, pc) &&
                !set_has(&flow->returns, pc))
                return ANY_BYTE;
            if (falls_through(instruction) || switched || constant_target(instruction) == pc)
                set_add(&reached, pc + 1);
            set_join(&reached, &flow->return_points[pc]);
            if (constant_target(instruction) >= 0)
                set_add(&reached, constant_target(instruction));
        }
    return reached;
}

static bool is_unreachable(const Checker *checker, int pc) {
    return !set_has(&checker->flow->reachable, pc);
}

/* Whether the code looks disabled on purpose: a subroutine that nothing calls, or lines that a jump was put
 * above. */
static bool is_disabled(const Program *program, int first, int end) {
    const Symbol *const label = program_label_before(program, first);
    for (int pc = first; pc < end; pc++)
        if (is_computed_jump(&program->code[pc]))
            return true;
    return label && label->author == BY_SOURCE && label->address < first;
}

/* Unreachable code that is only hlts and jumps is not reported: it is a safety net, or pads a jump table. */
static void check_unreachable(Checker *checker) {
    const Program *const program = checker->program;
    const Set reached = reachable_as_written(checker);
    for (int first = 0; first < program->length; first++) {
        int end = first;
        bool does_work = false;
        for (; end < program->length && !set_has(&reached, end); end++)
            does_work |=
                falls_through(&program->code[end]) && holds_in_every_use(checker, end, is_unreachable);
        if (does_work) {
            const bool is_doubtful = is_disabled(program, first, end) || set_size(&checker->flow->observed);
            warn_or_note(checker, is_doubtful ? SEVERITY_NOTE : SEVERITY_WARNING, CHECK_UNREACHABLE,
                         program_span(program, first), "nothing leads to %s; is a jump to it missing?",
                         end - first == 1 ? "this instruction" : "the code that starts here");
        }
        first = end;
    }
}

/* A final run of branches may cover every case between them, which the analysis cannot always see. */
static void check_past_end(Checker *checker, int pc) {
    const Program *const program = checker->program;
    const Instruction *const instruction = &program->code[pc];
    const Set *const next = &checker->flow->successors[pc];
    const int beyond = set_next(next, program->length);
    const bool among_branches = is_branch(instruction) && pc > 0 && is_branch(instruction - 1);
    if (beyond >= RUN_END || (is_computed_jump(instruction) && set_size(next) > 2))
        return;
    if (beyond == constant_target(instruction) || is_computed_jump(instruction))
        NOTE(checker, CHECK_PAST_END, program_span(program, pc),
             "this jumps to %s, past the last instruction, which is a fault; jump to a hlt",
             address_phrase(checker, beyond));
    else if (!set_size(&checker->flow->unresolved) && !among_branches)
        NOTE(checker, CHECK_PAST_END, program_span(program, pc),
             "the run goes on past this last instruction, which is a fault; add hlt");
}

static void describe_range(Text *out, const Set *values, int offset) {
    const int highest = set_last(values);
    if (set_size(values) == 1)
        text_printf(out, "%d", highest + offset);
    else if (set_size(values) == 2)
        text_printf(out, "either %d or %d", set_next(values, 0), highest);
    else
        text_printf(out, "from %d to %d", set_next(values, 0), highest);
}

static bool tests_for_negative(const Instruction *branch) {
    return branch->opcode == OP_JLT && same_operand(branch->operands[2], (Operand){OPERAND_CONSTANT, 0});
}

/* Whether the comparison, as the source wrote it, can never hold; or, for `x >= 0`, always does. The
 * assembler may have inverted it. */
static bool goes_one_way(const Checker *checker, int pc) {
    const Instruction *const branch = &checker->program->code[pc];
    State state = checker->flow->states[pc];
    return !is_branch(branch) ||
           !state_assume(&state, branch, pc,
                         tests_for_negative(branch) || !checker->program->positions[pc].inverted);
}

/* An unrolled search for the least compares its first value with 255 as it does the others, and one for the
 * greatest with 0. */
static bool is_first_of_search(const Program *program, int pc, const Fact *left, const Fact *right) {
    const BestEnd end = program->code[pc].opcode == OP_JEQ ? BEST_UNKNOWN : end_kept(program, pc);
    const int start = end == BEST_LEAST ? UINT8_MAX : 0;
    return end != BEST_UNKNOWN && (set_single(&left->values) == start || set_single(&right->values) == start);
}

/* A label is compared, where a number stands as the target. */
static void check_order_of_operands(Checker *checker, int pc) {
    const Position *const position = &checker->program->positions[pc];
    if (position->form != FORM_WRITTEN || position->symbols[0] != NO_SYMBOL || position->label_value < 0 ||
        position->label_value == position->target)
        return;
    WARN(checker, CHECK_NEVER_TRUE, operand_span(checker, pc, 0),
         "this jumps to address %d, and compares the address of %s; a branch's target comes first",
         position->target, address_phrase(checker, position->label_value));
}

/* A comparison of two fixed values is taken for a deliberate switch. A cell that nothing writes has a warning
 * of its own. */
static void check_comparison(Checker *checker, int pc) {
    const Instruction *const branch = &checker->program->code[pc];
    const Position *const position = &checker->program->positions[pc];
    State state = checker->flow->states[pc];
    const Fact left = state_read(&state, branch->operands[1], pc);
    const Fact right = state_read(&state, branch->operands[2], pc);
    const bool negative = tests_for_negative(branch);
    const bool itself = same_operand(branch->operands[1], branch->operands[2]);
    const bool fixed = set_size(&left.values) == 1 && set_size(&right.values) == 1;
    const bool literal =
        branch->operands[1].kind == OPERAND_CONSTANT && branch->operands[2].kind == OPERAND_CONSTANT;
    if (literal || is_first_of_search(checker->program, pc, &left, &right) ||
        (fixed && !negative && !itself) || set_has(&checker->flow->returns, pc) ||
        !holds_in_every_use(checker, pc, goes_one_way))
        return;
    const int wanted = set_next(&right.values, 0);
    Text *const reason = phrase(checker);
    if (negative) {
        text_add(reason, "bytes are unsigned; to test for a negative one, compare with 127");
    } else if (itself) {
        text_add(reason, "both sides are the same");
    } else if (branch->opcode == OP_JEQ && set_size(&right.values) == 1 &&
               set_next(&left.values, 0) < wanted && set_next(&left.values, wanted) < SET_END) {
        text_add(reason, "the left side is never that here; has an earlier test taken that case?");
    } else {
        text_add(reason, "the left side is ");
        describe_range(reason, &left.values, position->offsets[0]);
        text_add(reason, " and the right is ");
        describe_range(reason, &right.values, position->offsets[1]);
    }
    WARN(checker, CHECK_NEVER_TRUE, operand_span(checker, pc, 1), "this comparison %s: %s",
         negative && position->inverted ? "always holds" : "can never hold", reason->bytes);
}

static Set reachable_from(const Flow *flow, int start) {
    Set reached = flow->successors[start];
    for (Set done = {{0}}; set_join(&done, &reached);)
        FOR_EACH(pc, &done)
            if (pc < flow->program->length)
                set_join(&reached, &flow->successors[pc]);
    return reached;
}

static Set instructions_that_can_end(const Flow *flow) {
    Set ending = set_of(RUN_END);
    for (Set before = {{0}}; set_join(&before, &ending);)
        for (int pc = flow->program->length; pc-- > 0;)
            if (set_meets(&flow->successors[pc], &ending))
                set_add(&ending, pc);
    return ending;
}

/* Whether pc is in a loop that cannot be left. One that leads on to another loop is not the one to report. */
static bool is_endless(const Flow *flow, int pc, const Set *loop) {
    FOR_EACH(other, loop) {
        const Set onward = other < flow->program->length ? reachable_from(flow, other) : (Set){{0}};
        if (!set_has(&onward, pc))
            return false;
    }
    return set_has(loop, pc);
}

static bool may_have_asked(const Flow *flow, int pc) {
    FOR_EACH(request, &flow->reachable) {
        const Set onward = is_interrupt(&flow->program->code[request], INT_REQUEST)
                               ? reachable_from(flow, request)
                               : (Set){{0}};
        if (set_has(&onward, pc))
            return true;
    }
    return false;
}

/* An endless loop after a request is only a note: the request stands when the budget ends the run, and some
 * authors spin on purpose. */
static void check_loops(Checker *checker) {
    const Flow *const flow = checker->flow;
    Set settled = instructions_that_can_end(flow);
    FOR_EACH(pc, &flow->reachable) {
        const Set loop = set_has(&settled, pc) ? (Set){{0}} : reachable_from(flow, pc);
        if (!is_endless(flow, pc, &loop))
            continue;
        const Set own = flow_reach_in_frame(flow, set_of(pc), &(Set){{0}}); /* without what it calls */
        warn_or_note(
            checker, may_have_asked(flow, pc) ? SEVERITY_NOTE : SEVERITY_WARNING, CHECK_ENDLESS_LOOP,
            loop_of(checker->program, &own, 0).span,
            "the loop that starts here has no way out, so it spends the run's %d instructions; is a hlt or "
            "a count missing?",
            BUDGET);
        set_join(&settled, &loop);
    }
}

static void check_computed_jumps(Checker *checker) {
    const Flow *const flow = checker->flow;
    FOR_EACH(pc, &flow->unresolved)
        NOTE(checker, CHECK_UNRESOLVED_JUMP, program_span(checker->program, pc),
             "neither analysis nor games could resolve where this jumps, so the other checks may miss bugs");
    FOR_EACH(pc, &flow->observed)
        if (!set_has(&flow->unresolved, pc))
            NOTE(checker, CHECK_OBSERVED_JUMP, program_span(checker->program, pc),
                 "the checks take this to jump only where it did in five short games");
}

void check_control(Checker *checker) {
    const Program *const program = checker->program;
    FOR_EACH(pc, &checker->flow->reachable) {
        const Instruction *const instruction = &program->code[pc];
        if (constant_target(instruction) == pc ||
            (writes_pc(instruction) && instruction->operands[1].kind == OPERAND_PC))
            WARN(checker, CHECK_SELF_JUMP, program_span(program, pc),
                 "a jump to itself does nothing, and the run goes on; to stop, use hlt");
        if (is_branch(instruction)) {
            check_comparison(checker, pc);
            check_order_of_operands(checker, pc);
        }
        check_past_end(checker, pc);
    }
    check_unreachable(checker);
    check_loops(checker);
    check_computed_jumps(checker);
}
