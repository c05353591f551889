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

void check_ghost(const Flow *flow, Diagnostics *diagnostics) {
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
