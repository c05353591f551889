#include "analysis/checker.h"

void check_ghost(const Flow *flow, Diagnostics *diagnostics) {
    const size_t first = diagnostics->list.count;
    Checker checker = {.flow = flow, .program = flow->program, .diagnostics = diagnostics, .first = first};
    for (int pc = 0; pc < flow->program->length; pc++)
        set_join(&checker.written, &flow->writes[pc]);
    set_join(&checker.written, &flow->program->table_cells);
    check_calls(&checker);
    check_interrupts(&checker);
    check_data(&checker);
    check_control(&checker);
    for (size_t i = 0; i < COUNT(checker.phrases); i++)
        text_free(&checker.phrases[i]);
    diagnostics_sort(diagnostics, first);
}
