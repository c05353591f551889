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

int program_address_of_line(const Program *program, int line) {
    for (int address = 0; address < program->length; address++)
        if (program->positions[address].line >= line)
            return address;
    return -1;
}

int program_line(const Program *program, int address) {
    return program->positions[MIN(address, program->length - 1)].line;
}

Place program_place(const Program *program, int address) {
    const Position *const position = &program->positions[address];
    return (Place){program->source->name, position->line, position->column,
                   source_line(program->source, position->line)};
}

Place program_symbol_place(const Program *program, const Symbol *symbol) {
    return (Place){program->source->name, symbol->line, symbol->column,
                   source_line(program->source, symbol->line)};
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

void format_written(Text *out, const Program *program, int address) {
    const Place place = program_place(program, address);
    const char *cursor = place.text + place.column - 1;
    const char *const end = cursor + program->positions[address].length;
    while (cursor < end) {
        const bool space = space_length(cursor);
        text_append(out, space ? " " : cursor, 1);
        cursor = space ? skip_spaces(cursor) : cursor + 1;
    }
}
