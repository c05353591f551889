#include "asm/program.h"

#include <string.h>
#include <strings.h>

#include "asm/lexer.h"

void program_free(Program *program) {
    if (!program)
        return;
    for (size_t i = 0; i < program->symbols.count; i++)
        free(program->symbols.items[i].spelling);
    free(program->symbols.items);
    for (size_t i = 0; i < program->includes.count; i++)
        source_free(program->includes.items[i]);
    free(program->includes.items);
    free(program->sites.items);
    source_free(program->source);
    free(program);
}

const char *bare_name(const char *spelling) {
    return spelling + is_sigil(*spelling);
}

const Symbol *program_symbol(const Program *program, const char *name, bool label) {
    name = bare_name(name);
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label == label && strcasecmp(bare_name(symbol->spelling), name) == 0)
            return symbol;
    }
    return NULL;
}

static bool prefers_definition(const char *name) {
    return *name == '%' || *name == '$';
}

const Symbol *program_lookup(const Program *program, const char *name) {
    const bool label_first = !prefers_definition(name);
    const Symbol *const symbol = program_symbol(program, name, label_first);
    return symbol ? symbol : program_symbol(program, name, !label_first);
}

const Symbol *program_rival(const Program *program, const char *name) {
    const Symbol *const label = program_symbol(program, name, true);
    const Symbol *const definition = program_symbol(program, name, false);
    if (!label || !definition || prefers_definition(definition->spelling))
        return NULL;
    const Symbol *const passed_over = prefers_definition(name) ? label : definition;
    return strcasecmp(passed_over->spelling, name) == 0 ? passed_over : NULL;
}

const char *program_nearest_name(const Program *program, const char *name) {
    Nearest nearest = {.wanted = bare_name(name)};
    const char *spelling = NULL;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const char *const candidate = program->symbols.items[i].spelling;
        nearest_offer(&nearest, bare_name(candidate));
        if (nearest.best == bare_name(candidate))
            spelling = candidate;
    }
    return spelling;
}

const Symbol *program_label_before(const Program *program, int address) {
    const Symbol *best = NULL;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (symbol->is_label && symbol->address <= address && (!best || symbol->address > best->address))
            best = symbol;
    }
    return best;
}

const Symbol *program_label_at(const Program *program, int address) {
    const Symbol *const label = program_label_before(program, address);
    return label && label->address == address ? label : NULL;
}

void format_cell(Text *out, const Program *program, int cell) {
    if (cell < CELL_MEMORY)
        format_operand(out, (Operand){OPERAND_REGISTER, (uint8_t)cell});
    else if (program->cell_symbols[cell] == NO_SYMBOL)
        format_operand(out, (Operand){OPERAND_MEMORY, (uint8_t)(cell - CELL_MEMORY)});
    else {
        const Symbol *const symbol = &program->symbols.items[program->cell_symbols[cell]];
        text_printf(out, symbol->value.kind == OPERAND_CONSTANT ? "[%s]" : "%s", symbol->spelling);
    }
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
