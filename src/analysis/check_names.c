/* Checks for names that do nothing. */
#include "analysis/checker.h"

#include "asm/vocabulary.h"

static const Symbol *symbols_end(const Program *program) {
    return LIST_END(program->symbols);
}

/* The first label only names the main code, whatever tables stand above it. */
static void check_labels(Checker *checker) {
    const Program *const program = checker->program;
    int start = 0;
    while (start < program->length &&
           (program->positions[start].form == FORM_FILL || program->positions[start].span.file != MAIN_FILE))
        start++;
    for (const Symbol *label = program->symbols.items; label < symbols_end(program); label++)
        if (label->kind == SYMBOL_LABEL && !label->used && label->address > 0 && label->address != start)
            NOTE(checker, CHECK_UNUSED_LABEL, label->span, "nothing uses the label '%s'", label->local);
}

static bool is_constant_name(const Symbol *symbol) {
    return (symbol->kind == SYMBOL_DEFINITION || symbol->kind == SYMBOL_SETTING) &&
           symbol->value.kind == OPERAND_CONSTANT;
}

static bool follows(const Symbol *next, const Symbol *symbol) {
    return is_constant_name(next) && is_constant_name(symbol) && next->span.file == symbol->span.file &&
           next->span.line == symbol->span.line + 1 && next->value.value == symbol->value.value + 1;
}

/* Authors name all the directions, squares or interrupts, whether they need each or not. Such a list counts
 * up from 0, on at least three lines. */
static bool is_in_enumeration(const Program *program, const Symbol *symbol) {
    const Symbol *first = symbol;
    const Symbol *last = symbol;
    while (first > program->symbols.items && follows(first, first - 1))
        first--;
    while (last + 1 < symbols_end(program) && follows(last + 1, last))
        last++;
    return (first->value.value == 0 && last - first >= 2) ||
           builtin_constant(without_sigil(token_of(symbol->local))) == symbol->value.value;
}

/* A pointer with no known bound seems to reach everything. It cannot be meant for cells that the assembler
 * chose. */
static bool may_touch(const Set *touched, const Set *cells, bool are_chosen) {
    enum { UNBOUNDED = 64 };
    return set_meets(touched, cells) && !(are_chosen && set_size(touched) > UNBOUNDED);
}

/* A pointer or a number may reach its cells, although nothing uses its name. */
static bool is_touched(const Checker *checker, const Symbol *variable) {
    const int first = operand_cell(variable->value, NULL);
    const Set cells = set_range(first, first + MAX(variable->length, 1) - 1);
    const bool is_own = set_has(&checker->program->chosen_cells, first);
    for (int pc = 0; pc < checker->program->length; pc++)
        if (may_touch(&checker->flow->reads[pc], &cells, is_own) ||
            may_touch(&checker->flow->writes[pc], &cells, is_own))
            return true;
    return false;
}

/* A macro's own name may be needed in only some of its uses. */
static bool is_used_in_any_copy(const Program *program, const Symbol *symbol) {
    for (const Symbol *copy = program->symbols.items;
         symbol->span.site != NO_SITE && copy < symbols_end(program); copy++)
        if (copy->used && same_line(copy->span, symbol->span) && copy->span.column == symbol->span.column)
            return true;
    return symbol->used;
}

/* An included file is a library, of which any program uses only some. */
void check_names(Checker *checker) {
    const Program *const program = checker->program;
    check_labels(checker);
    for (const Symbol *symbol = program->symbols.items; symbol < symbols_end(program); symbol++) {
        if (symbol->author != BY_SOURCE || symbol->span.file != MAIN_FILE || !symbol->span.line ||
            is_used_in_any_copy(program, symbol))
            continue;
        if (is_constant_name(symbol) && !is_in_enumeration(program, symbol))
            NOTE(checker, CHECK_UNUSED_NAME, symbol->span, "nothing uses the constant '%s'", symbol->local);
        else if (symbol->value.kind == OPERAND_MEMORY && !symbol->is_label && symbol->kind != SYMBOL_TABLE &&
                 !is_touched(checker, symbol))
            NOTE(checker, CHECK_UNUSED_NAME, symbol->span, "nothing reads or writes '%s'", symbol->local);
    }
}
