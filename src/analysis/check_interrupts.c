/* Checks on what interrupts are given. */
#include "analysis/checker.h"
#include "analysis/solver.h"
#include "ghost/view.h"

/* What the value wrongly means, or MEANS_NOTHING if any of its possible meanings suits. A single known value
 * is excused too, unless a coordinate is wanted: some ghosts reuse a value that a test has just shown to be
 * the right number. */
static Meaning wrong_meaning(const Fact *fact, Meaning wanted) {
    for (Meaning given = 0; given < MEANING_COUNT; given++)
        if (fact->meanings >> given & 1 && meaning_suits(given, wanted))
            return MEANS_NOTHING;
    if (!fact->meanings || (!is_coordinate(wanted) && set_size(&fact->values) == 1))
        return MEANS_NOTHING;
    return (Meaning)__builtin_ctzll(fact->meanings);
}

static const char *advice(const State *state, int cell, Meaning wanted) {
    if (state->cells[1 - cell].meanings == 1U << wanted)
        return cell == CELL_A ? "; b has that kind of value" : "; a has that kind of value";
    return wanted == MEANS_GHOST ? "; int 3 gives this ghost's index" : "; was it overwritten?";
}

/* `from` is the one instruction that leads here with this state, or -1 if the state is that of them all. */
static bool check_inputs(Checker *checker, int pc, int from, const State *state) {
    const int number = checker->program->code[pc].operands[0].value;
    const Span place = program_span(checker->program, pc);
    Text *const path = phrase(checker);
    if (from >= 0)
        text_printf(path, "coming from line %s, ", program_line_name(checker->program, from).text);
    for (int cell = CELL_A; cell <= CELL_B; cell++) {
        const Meaning wanted = interrupts[number].in[cell];
        const Meaning given = wanted ? wrong_meaning(&state->cells[cell], wanted) : MEANS_NOTHING;
        if (!given)
            continue;
        WARN(checker, EVENT_WRONG_KIND, place, "%sint %d wants %s in %c, but gets %s%s", text_string(path),
             number, meaning_names[wanted], 'a' + cell, meaning_names[given], advice(state, cell, wanted));
        return true;
    }
    const int least = set_next(&state->cells[CELL_A].values, 0);
    if (number != INT_REQUEST || least < DIRECTION_COUNT || least == SET_END ||
        (from >= 0 && !set_has(&checker->flow->writes[from], CELL_A)))
        return false;
    WARN(checker, EVENT_BAD_DIRECTION, place,
         "%sint 0 ignores %d%s; the directions are 0 up, 1 right, 2 down and 3 left", text_string(path),
         least, set_size(&state->cells[CELL_A].values) > 1 ? " and above" : "");
    return true;
}

void check_interrupts(Checker *checker) {
    const Flow *const flow = checker->flow;
    const Instruction *const code = checker->program->code;
    State state;
    FOR_EACH(pc, &flow->reachable) {
        if (code[pc].opcode != OP_INT || check_inputs(checker, pc, -1, &flow->states[pc]))
            continue;
        FOR_EACH(from, &flow->reachable)
            if (!is_computed_jump(&code[from]) && !set_has(&checker->explained, from) &&
                flow_along(flow, from, pc, &state) && check_inputs(checker, pc, from, &state))
                break;
    }
}
