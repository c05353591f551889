/* A program that jumps by number may have all its numbers off by one: from the top, if its author counted
 * lines from 1, or from where a line was later added or removed. That gives many warnings, none of which
 * names the cause. So this tries each such renumbering, and counts the warnings that are left. */
#include "analysis/checker.h"
#include "base/interrupt.h"

enum { FEWEST_WARNINGS = 3, MOST_TRIED = 24 };

static bool jumps_by_number(const Program *program, int pc) {
    return program->positions[pc].form == FORM_WRITTEN && program->positions[pc].target >= 0 &&
           !program->positions[pc].names_label;
}

static Operand *target_of(Instruction *jump) {
    return &jump->operands[!is_branch(jump)];
}

/* Adds `change` to each numbered target from `from` on. The copy borrows all that the program points to. */
static size_t warnings_if_renumbered(const Flow *flow, int from, int change, CountWarnings *count) {
    const Program *const program = flow->program;
    Program *const copy = xcalloc(1, sizeof *copy);
    *copy = *program;
    for (int pc = 0; pc < program->length; pc++)
        if (jumps_by_number(program, pc) && program->positions[pc].target >= from)
            target_of(&copy->code[pc])->value = (uint8_t)(program->positions[pc].target + change);
    const size_t warnings = count(flow, copy);
    free(copy);
    return warnings;
}

/* It must change at least two targets, and leave at most a third of the warnings. */
Renumbering find_renumbering(const Flow *flow, size_t warnings, CountWarnings *count) {
    const Program *const program = flow->program;
    Set targets = {{0}};
    for (int pc = 0; pc < program->length; pc++)
        if (jumps_by_number(program, pc) && program->positions[pc].target > 0)
            set_add(&targets, program->positions[pc].target);
    Renumbering best = {.warnings = warnings};
    int tried = 0;
    for (int from = 0; warnings >= FEWEST_WARNINGS && tried++ < MOST_TRIED && !interrupted &&
                       (from = set_next(&targets, from + 1)) < set_last(&targets);)
        for (int change = -1; change <= 1; change += 2) {
            const size_t left = warnings_if_renumbered(flow, from, change, count);
            if (left < best.warnings)
                best = (Renumbering){.from = from, .change = change, .warnings = left};
        }
    if (!best.change || 3 * best.warnings > warnings)
        return (Renumbering){0};
    while (!jumps_by_number(program, best.pc) || program->positions[best.pc].target < best.from)
        best.pc++;
    return best;
}
