#include "analysis/checker.h"

static void warn_of_remarks(Checker *checker) {
    static const CheckId ids[] = {[REMARK_HIDDEN_NAME] = CHECK_HIDDEN_NAME,
                                  [REMARK_NEVER_TRUE] = CHECK_NEVER_TRUE,
                                  [REMARK_CONDITIONAL_SET] = CHECK_CONDITIONAL_SET,
                                  [REMARK_SPLIT_OPERAND] = CHECK_SPLIT_OPERAND};
    for (size_t i = 0; i < checker->program->remarks.count; i++) {
        const Remark *const remark = &checker->program->remarks.items[i];
        WARN(checker, ids[remark->kind], remark->span, "%s", remark->message);
    }
}

void check_remarks(const Program *program, Diagnostics *diagnostics) {
    warn_of_remarks(
        &(Checker){.program = program, .findings = {program, diagnostics, diagnostics->list.count}});
}

static void make_checks(const Flow *flow, Diagnostics *diagnostics) {
    const size_t first = diagnostics->list.count;
    Checker checker = {
        .flow = flow, .program = flow->program, .findings = {flow->program, diagnostics, first}};
    for (int pc = 0; pc < flow->program->length; pc++)
        set_join(&checker.written, &flow->writes[pc]);
    set_join(&checker.written, &flow->program->table_cells);
    warn_of_remarks(&checker);
    check_calls(&checker);
    check_interrupts(&checker);
    check_data(&checker);
    check_tables(&checker);
    check_control(&checker);
    check_names(&checker);
    for (size_t i = 0; i < COUNT(checker.phrases); i++)
        text_free(&checker.phrases[i]);
    diagnostics_sort(diagnostics, first);
}

static size_t warnings_from(const Diagnostics *diagnostics, size_t first) {
    size_t count = 0;
    for (size_t i = first; i < diagnostics->list.count; i++)
        count += diagnostics->list.items[i].severity == SEVERITY_WARNING;
    return count;
}

/* Warnings also vanish with the code that they are on, or when a jump can no longer be followed. */
static size_t count_warnings(const Flow *original, const Program *renumbered) {
    Flow *const flow = flow_analyse(renumbered);
    Diagnostics diagnostics = {0};
    make_checks(flow, &diagnostics);
    const bool sees_less = set_size(&flow->reachable) < set_size(&original->reachable) ||
                           set_size(&flow->unresolved) > set_size(&original->unresolved) ||
                           set_size(&flow->observed) > set_size(&original->observed);
    const size_t count = sees_less ? SIZE_MAX : diagnostics.warnings;
    diagnostics_free(&diagnostics);
    free(flow);
    return count;
}

/* A jump that is off by one leaves code that nothing reaches, or lands after a call. */
static bool suggests_misnumbering(const Diagnostics *diagnostics, size_t first) {
    for (size_t i = first; i < diagnostics->list.count; i++)
        if (diagnostics->list.items[i].check == check_name(CHECK_UNREACHABLE) ||
            diagnostics->list.items[i].check == check_name(CHECK_SKIPPED_CALL))
            return true;
    return false;
}

/* If the numbering is off, that one warning stands for all the others. */
void check_ghost(const Flow *flow, Diagnostics *diagnostics) {
    const Program *const program = flow->program;
    const size_t first = diagnostics->list.count;
    make_checks(flow, diagnostics);
    const size_t warnings = warnings_from(diagnostics, first);
    if (!suggests_misnumbering(diagnostics, first))
        return;
    const Renumbering found = find_renumbering(flow, warnings, count_warnings);
    const size_t end = diagnostics->list.count;
    Checker checker = {.program = program, .findings = {program, diagnostics, first}};
    if (found.change)
        WARN(&checker, CHECK_NUMBERING, program_span(program, found.pc),
             "the jumps to address %d and above seem to be 1 too %s: mending that leaves %zu of %zu "
             "warnings; addresses count instructions from 0, and labels need no counting",
             found.from, found.change < 0 ? "high" : "low", found.warnings, warnings);
    const bool is_reported = diagnostics->list.count > end;
    for (size_t i = end; is_reported && i-- > first;)
        diagnostics_remove(diagnostics, i);
}
