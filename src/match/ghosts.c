#include "match/ghosts.h"

#include <string.h>

#include "asm/assembler.h"
#include "expr/expr.h"

static bool is_cell(const Expr *expr) {
    return expr->kind == NODE_CELL || expr->kind == NODE_MEMORY;
}

static bool is_negative(const Expr *expr) {
    return expr->kind == NODE_NUMBER && expr->value < 0;
}

/* To an instruction -1 is 255, and to the debugger it is not, so in an assert it could be meant either way.
 */
static bool compares_cell_with_negative(const Expr *expr) {
    for (size_t i = 0; expr && i < COUNT(expr->parts); i++)
        if (compares_cell_with_negative(expr->parts[i]) ||
            (i < 2 && expr_is_comparison(expr) && is_cell(expr->parts[i]) && is_negative(expr->parts[1 - i])))
            return true;
    return false;
}

static bool can_test(const Program *program, const char *closed, Text *error) {
    Expr *const expr = expr_parse_all(closed, scope_of(program), error);
    const bool valid = expr && (!compares_cell_with_negative(expr) ||
                                fail_with(error, "To it, a cell is never negative; for -1, write 255."));
    expr_free(expr);
    return valid;
}

/* What a program with errors would have used is not known, so none is blamed. */
Program *ghost_assemble(Source *source, Defines *defines, Diagnostics *diagnostics) {
    Program *const program = assemble(source, (AssemblyOptions){defines, can_test}, diagnostics);
    for (size_t i = 0; defines && i < defines->count; i++)
        defines->items[i].used |= !program || program->defines.items[i].used;
    return program;
}

void report_unused_defines(const Defines *defines, Diagnostics *diagnostics) {
    for (size_t i = 0; i < defines->count; i++)
        if (!defines->items[i].used)
            report_error(diagnostics, (Place){.file = "-D"}, "no program uses a constant called '%s'",
                         defines->items[i].name);
}

/* A file that is named twice is loaded once: it may be a pipe, and its breakpoints are for both. */
void open_ghosts(Program **programs, const char *const *names, int count, Defines *defines,
                 Diagnostics *diagnostics) {
    for (int index = 0; index < count; index++) {
        int first = 0;
        while (strcmp(names[first], names[index]) != 0)
            first++;
        programs[index] = first < index ? programs[first]
                                        : ghost_assemble(source_open(names[index], SOURCE_GHOST, diagnostics),
                                                         defines, diagnostics);
    }
}

void reopen_ghosts(Program **programs, Program *const *old, int count, Defines *defines,
                   Diagnostics *diagnostics) {
    const Setup all = {.programs = (const Program *const *)old};
    for (int i = 0; i < count; i++) {
        const int first = setup_first_use(&all, old[i]);
        Defines own = defines_copy(&old[i]->defines);
        if (first < i)
            programs[i] = programs[first];
        else if (defines || old[i]->source->provenance == FROM_FILE || old[i]->includes.count)
            programs[i] = ghost_assemble(source_reopen(old[i]->source, diagnostics), defines ? defines : &own,
                                         diagnostics);
        else
            programs[i] = old[i];
        defines_free(&own);
    }
}

void free_ghosts(Program **programs, Program *const *kept) {
    const Setup all = {.programs = (const Program *const *)programs};
    for (int i = MAX_GHOSTS; i-- > 0;)
        if (programs[i] && setup_first_use(&all, programs[i]) == i && !(kept && kept[i] == programs[i]))
            program_free(programs[i]);
}
