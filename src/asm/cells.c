#include "asm/cells.h"

#include "asm/errors.h"
#include "asm/items.h"
#include "asm/operands.h"
#include "asm/phrases.h"

enum { MEMORY_SIZE = 256 };

static int declare(Assembly *assembly, const Token *word, SymbolKind kind) {
    Operand literal;
    if (word->kind != TOKEN_WORD)
        complain_expected(assembly, word, "a name");
    else if (token_literal(*word, &literal))
        complain(assembly, word, "'%.*s' is a %s, so it cannot name a cell", SHOWN(*word),
                 literal.kind == OPERAND_CONSTANT ? "number" : "register");
    else
        return name_declare(assembly, word, kind, NULL);
    return NONE;
}

static void occupy(Assembly *assembly, int address, int length) {
    for (int i = 0; i < length; i++)
        set_add(&assembly->pass.taken_cells, (uint8_t)(address + i));
}

static void assign_cells(Assembly *assembly, int index, int address, bool from_chosen_cell) {
    OperandValue value = known_value(OPERAND_MEMORY, address);
    value.length = name_at(assembly, index)->length;
    value.from_chosen_cell = from_chosen_cell;
    name_assign(assembly, index, value);
}

static void place_at(Assembly *assembly, int index, Phrase phrase) {
    const OperandValue address = evaluate_operand(assembly, phrase, USE_VALUE);
    if (index == NONE)
        return;
    Name *const name = name_at(assembly, index);
    name->placed = true;
    if (is_constant(address) && (uint8_t)address.number + name->length <= MEMORY_SIZE) {
        assign_cells(assembly, index, (uint8_t)address.number, address.from_chosen_cell);
        if (!address.from_chosen_cell)
            occupy(assembly, (uint8_t)address.number, name->length);
        return;
    }
    if (address.known)
        complain(assembly, phrase.first,
                 is_constant(address) ? "these cells would go past [255]" : "an address must be a constant");
    name_assign(assembly, index, UNKNOWN);
}

/* Declares NAME or NAME[LENGTH]. Returns the name, or NONE. */
static int take_variable(Assembly *assembly, const Token **cursor) {
    const Token *const word = *cursor;
    const Phrase phrase = take_phrase(cursor, SPLIT_AT_SPACES);
    const int index = declare(assembly, word, SYMBOL_VARIABLE);
    Phrase size = {word + 1, phrase.count - 1};
    if (phrase.count == 1 && token_is(**cursor, "[") && *cursor == word + 1)
        size = take_phrase(cursor, SPLIT_AT_SPACES);
    int length = 1;
    if (size.count >= 2 && token_is(size.first[0], "[") && token_is(size.first[size.count - 1], "]"))
        evaluate_number(assembly, (Phrase){size.first + 1, size.count - 2}, "the length", 1, MEMORY_SIZE,
                        &length);
    else if (size.count > 0 && size.first->kind == TOKEN_DEFINE)
        complain(assembly, size.first,
                 "a variable has no first value: memory is 0 at first, and keeps its values from run to run");
    else if (size.count > 0 && index != NONE)
        complain_expected(assembly, size.first, "a length in brackets, 'at' or a comma");
    if (index != NONE) {
        name_at(assembly, index)->length = length;
        name_at(assembly, index)->indexed = size.count > 0;
    }
    return index;
}

void declare_variables(Assembly *assembly, const Token *head) {
    const Token *cursor = head + 1;
    do {
        const int index = take_variable(assembly, &cursor);
        if (token_is(*cursor, "at") && cursor[-1].kind != TOKEN_COMMA) {
            cursor++;
            place_at(assembly, index, take_phrase(&cursor, SPLIT_AT_SPACES));
        }
    } while (cursor->kind != TOKEN_END);
}

/* Adds the `mov` that fills one cell of a table. A 0 needs none, because memory starts at 0. */
static void add_fill(Assembly *assembly, int index, int offset, Phrase phrase) {
    const OperandValue value = evaluate_operand(assembly, phrase, USE_VALUE);
    if (value.known && !is_constant(value))
        complain(assembly, phrase.first, "a table holds only constants");
    if (index != NONE && value.from_address_of)
        set_add(&assembly->program->address_entries,
                CELL_MEMORY + (uint8_t)(name_at(assembly, index)->value.number + offset));
    if (index == NONE || (value.known && (uint8_t)value.number == 0))
        return;
    Item item = instruction_item(OP_MOV, position_here(assembly, FORM_FILL));
    OperandValue cell = known_value(OPERAND_MEMORY, name_at(assembly, index)->value.number + offset);
    cell.name = index;
    set_operand(&item, 0, cell, item.position.span.column);
    set_operand(&item, 1, value, phrase.first->column);
    add_item(assembly, item);
}

void declare_table(Assembly *assembly, const Token *head) {
    const int index = declare(assembly, head + 1, SYMBOL_TABLE);
    const Token *cursor = head + 2;
    int length = 0;
    if (head[1].kind != TOKEN_WORD)
        return;
    if (cursor->kind == TOKEN_DEFINE) {
        cursor++;
        do
            add_fill(assembly, index, length++, take_list_item(assembly, &cursor));
        while (cursor->kind != TOKEN_END);
    } else {
        complain_expected(assembly, cursor, "'='");
    }
    if (index != NONE) {
        name_at(assembly, index)->length = MAX(length, 1);
        name_at(assembly, index)->indexed = true;
    }
}

/* Takes the lowest `length` free cells in a row. Returns their address, or NONE after an error. */
static int find_room(Assembly *assembly, const Name *name, int length) {
    const Set *const taken = &assembly->pass.taken_cells;
    for (int address = 0; address + length <= MEMORY_SIZE; address = set_next(taken, address) + 1)
        if (set_next(taken, address) >= address + length) {
            const Set cells = set_range(CELL_MEMORY + address, CELL_MEMORY + address + length - 1);
            set_join(&assembly->program->chosen_cells, &cells);
            occupy(assembly, address, length);
            return address;
        }
    complain_at(assembly, name->span, name->statement,
                "memory has no room for '%s', which needs %d cell%s; %d of the %d are free", name->spelling,
                length, length > 1 ? "s in a row" : "", MEMORY_SIZE - set_size(taken), MEMORY_SIZE);
    return NONE;
}

static void check_writes(Assembly *assembly, const Name *table) {
    const Set cells = set_range(CELL_MEMORY + (int)table->value.number,
                                CELL_MEMORY + (int)table->value.number + table->value.length - 1);
    set_join(&assembly->program->table_cells, &cells);
    for (size_t i = 0; i < assembly->pass.items.count; i++) {
        const Item *const item = &assembly->pass.items.items[i];
        const Operand first = item->instruction.operands[0];
        if (item->kind == ITEM_INSTRUCTION && item->position.form == FORM_WRITTEN &&
            computes(&item->instruction) && first.kind == OPERAND_MEMORY &&
            set_has(&cells, operand_cell(first, NULL)))
            complain_at(assembly, item->position.span, item->position.statement,
                        "'%s' is a table, which cannot be written; declare it with var", table->spelling);
    }
}

/* An overlay is a variable placed in another, as in `var y at &x + 1`. It must lie within that one, because
 * the cells after it may be given to a third. */
static void check_overlay(Assembly *assembly, const Name *overlay) {
    for (size_t i = 0; i < assembly->names.declared.count; i++) {
        const Name *const name = name_at(assembly, assembly->names.declared.items[i]);
        if (is_variable_kind(name->kind) && !name->placed && name->value.number <= overlay->value.number &&
            name->value.number + name->length >= overlay->value.number + overlay->length)
            return;
    }
    complain_at(assembly, overlay->span, overlay->statement,
                "'%s' must lie within the variable whose address it uses, unless that has an 'at' too",
                overlay->spelling);
}

/* Variables come first, so that adding a proc moves none of them. */
void place_cells(Assembly *assembly) {
    const int *const declared = assembly->names.declared.items;
    for (size_t i = 0; i < assembly->names.declared.count; i++) {
        const Name *const name = name_at(assembly, declared[i]);
        if (!is_variable_kind(name->kind) || name->placed)
            continue;
        const int address = find_room(assembly, name, name->length);
        if (address == NONE)
            name_assign(assembly, declared[i], UNKNOWN);
        else
            assign_cells(assembly, declared[i], address, true);
        if (address != NONE && name->kind == SYMBOL_TABLE)
            check_writes(assembly, name);
    }
    for (size_t i = 0; i < assembly->names.declared.count; i++) {
        Name *const name = name_at(assembly, declared[i]);
        if (name->placed && name->value.from_chosen_cell)
            check_overlay(assembly, name);
        const int cell = name->kind == SYMBOL_PROC ? find_room(assembly, name, 1) : NONE;
        assembly->pass.changed |= cell != name->cell;
        name->cell = cell;
    }
}
