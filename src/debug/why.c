#include "debug/why.h"

#include "debug/runs.h"

Request request_of(const Recording *run) {
    int step = run->count - 1;
    while (step >= 0 && !(is_interrupt(step_instruction(run, step), INT_REQUEST) &&
                          run->steps[step].given[CELL_A] < DIRECTION_COUNT))
        step--;
    if (!run->asked)
        return (Request){REQUEST_NONE, step};
    return (Request){
        step < 0 || run->steps[step].given[CELL_A] != run->request ? REQUEST_BY_USER : REQUEST_BY_STEP, step};
}

static bool decides(const Recording *run, int step) {
    const Instruction *const instruction = step_instruction(run, step);
    if (run->steps[step].kind != STEP_PLAIN)
        return run->steps[step].kind == STEP_CALL;
    return is_interrupt(instruction, INT_REQUEST) || is_computed_jump(instruction) ||
           (is_branch(instruction) && fixed_jump_target(instruction) < 0);
}

/* What a subroutine stored last is, as a rule, its answer. */
static Decision decision_at(const Recording *run, int step) {
    if (run->steps[step].kind != STEP_CALL)
        return (Decision){step, false, -1};
    const int back = recording_find(run, step, run->steps[step].depth, false);
    int store = back - 1;
    while (store > step && run->steps[store].cell == NO_CELL)
        store--;
    const bool returned = back < run->count;
    const bool has_result = store > step && run->steps[store].cell >= CELL_MEMORY;
    return (Decision){step, returned, has_result ? store : -1};
}

bool session_why(Session *session, Why *why, Text *error) {
    const int ghost = session_selected(session);
    const int number = session_game(session)->ghosts[ghost].runs - session_is_running(session);
    if (number == 0)
        return fail_with(error, "Ghost %d has not finished a run yet; try 'move' first.", ghost);
    const Recording *const run = session_recording(session, ghost, number);
    *why = (Why){run, request_of(run)};
    const int last = why->request.step < 0 ? run->count - 1 : why->request.step;
    for (int step = last; step >= 0; step = recording_find(run, step, run->steps[step].depth, true))
        if (decides(run, step))
            PUSH(why->decisions, decision_at(run, step));
    for (size_t i = 0, j = why->decisions.count; i + 1 < j; i++, j--) {
        const Decision later = why->decisions.items[i];
        why->decisions.items[i] = why->decisions.items[j - 1];
        why->decisions.items[j - 1] = later;
    }
    return true;
}
