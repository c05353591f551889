#include "asm/symbols.h"

#include "asm/source_map.h"

void program_suggest(Text *out, const Program *program, const char *name, bool only_labels) {
    enum { MOST_LISTED = 6 };
    name = unprefixed_name(name);
    Nearest nearest = {.wanted = bare_name(name)};
    const Symbol *best = NULL;
    int locals = 0;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (same_name(token_of(symbol->local), token_of(name)) && (symbol->is_label || !only_labels)) {
            if (locals < MOST_LISTED)
                text_printf(out, "%s'%s'", locals ? " or " : " Did you mean ", symbol->spelling);
            locals++;
        }
        nearest_offer(&nearest, bare_name(symbol->spelling));
        if (nearest.best == bare_name(symbol->spelling))
            best = symbol;
    }
    if (locals)
        text_add(out, "?");
    else if (best && (best->is_label || !only_labels))
        text_printf(out, " Did you mean '%s'?", best->spelling);
}

static bool names_address(const Program *program, const Symbol *label, int address) {
    if (label->kind == SYMBOL_PROC)
        return program_position(program, address)->proc == label - program->symbols.items;
    return label->address == address ||
           (label->address < address &&
            scope_sees(scope_at(program, address, program_span(program, address)), label));
}

/* A later address ranks higher. At one address the user's label ranks highest, then a proc, and a label that
 * is local to a macro lowest. */
static int label_rank(const Symbol *label) {
    return 5 * label->address +
           (label->author == BY_USER ? 3 : (label->kind == SYMBOL_PROC) + (label->site == NO_SITE));
}

const Symbol *program_label_before(const Program *program, int address) {
    const Symbol *best = NULL;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label &&
            (!best || label_rank(symbol) + (symbol->author == BY_USER) > label_rank(best)) &&
            names_address(program, symbol, address))
            best = symbol;
    }
    return best;
}

const Symbol *program_label_at(const Program *program, int address) {
    const Symbol *const label = program_label_before(program, address);
    return label && label->address == address ? label : NULL;
}

void format_cell(Text *out, const Program *program, int cell) {
    if (cell < CELL_MEMORY || program->cell_symbols[cell] == NO_SYMBOL) {
        format_operand(out, cell_operand(cell));
        return;
    }
    const Symbol *const symbol = &program->symbols.items[program->cell_symbols[cell]];
    text_printf(out, symbol->value.kind == OPERAND_CONSTANT ? "[%s]" : "%s", symbol->spelling);
    if (symbol->length)
        text_printf(out, "[%d]", cell - operand_cell(symbol->value, NULL));
}

void format_address(Text *out, const Program *program, int address) {
    const Symbol *const label = program_label_before(program, address);
    if (!label)
        text_printf(out, "*%d", address);
    else if (label->address == address)
        text_add(out, label->spelling);
    else
        text_printf(out, "%s+%d", label->spelling, address - label->address);
}

bool symbol_is_listed_label(const Program *program, const Symbol *symbol) {
    return symbol->is_label &&
           (symbol->author == BY_SOURCE || symbol == program_label_at(program, symbol->address));
}

void format_subroutine(Text *out, const Program *program, int entry) {
    if (entry || (program_label_at(program, 0) && program_label_at(program, 0)->site == NO_SITE))
        format_address(out, program, entry);
    else
        text_add(out, "main");
}
