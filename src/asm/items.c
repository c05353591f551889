#include "asm/items.h"

#include "asm/errors.h"
#include "asm/names.h"
#include "asm/phrases.h"
#include "asm/reader.h"

/* The instructions that a pass counts before it gives up on a program that is too long. */
enum { MOST_COUNTED = 10000 };

Position position_here(Assembly *assembly, Form form) {
    Pass *const pass = &assembly->pass;
    if (!pass->written) {
        Text text = {0};
        format_phrase(&text, rest_of_line(skip_labels(pass->line.items)));
        pass->written = program_keep(assembly->program, text_take(&text));
    }
    const int column = pass->span.column;
    return (Position){.span = pass->span,
                      .columns = {column, column, column},
                      .symbols = {NONE, NONE, NONE},
                      .written = pass->written,
                      .statement = pass->statement,
                      .proc = pass->proc,
                      .form = form};
}

Item instruction_item(Opcode opcode, Position position) {
    return (Item){.kind = ITEM_INSTRUCTION,
                  .anchor = NONE,
                  .name = NONE,
                  .instruction = {(uint8_t)opcode},
                  .position = position};
}

void set_operand(Item *item, int index, OperandValue value, int column) {
    item->instruction.operands[index] = operand_of(value);
    item->position.symbols[index] = value.name;
    if (value.kind == OPERAND_PC)
        item->stores_address |= index > 0;
    else if (value.from_label)
        item->stores_address |= computes(&item->instruction) && !writes_pc(&item->instruction);
    item->is_label_value[index] = value.from_label && (!value.known || value.kind == OPERAND_CONSTANT);
    item->position.is_negative[index] = value.kind == OPERAND_CONSTANT && value.number < 0;
    item->position.takes_address |= value.from_address_of && value.kind == OPERAND_CONSTANT;
    item->position.columns[index] = column;
}

Item jump_item(Position position, int anchor) {
    Item item = instruction_item(OP_MOV, position);
    item.instruction.operands[0].kind = OPERAND_PC;
    item.instruction.operands[1].kind = OPERAND_CONSTANT;
    item.anchor = anchor;
    item.operand = 1;
    return item;
}

void add_item(Assembly *assembly, Item item) {
    Pass *const pass = &assembly->pass;
    if (item.kind == ITEM_INSTRUCTION && ++pass->instructions > MOST_COUNTED) {
        pass->instructions = MOST_COUNTED;
        pass->over_budget = true;
        reader_give_up(assembly);
        return;
    }
    PUSH(pass->items, item);
}

int new_anchor(Assembly *assembly) {
    return assembly->pass.anchors++;
}

void add_anchor(Assembly *assembly, int anchor) {
    add_item(assembly, (Item){.kind = ITEM_ANCHOR, .anchor = anchor, .name = NONE});
}

int add_label(Assembly *assembly, const Token *word, SymbolKind kind) {
    const int name = name_declare(assembly, word, kind, NULL);
    if (name != NONE)
        add_item(assembly, (Item){.kind = ITEM_ANCHOR, .anchor = new_anchor(assembly), .name = name});
    return name;
}

/* The label that a name stands for, or NONE. */
static int label_behind(const Assembly *assembly, int name) {
    for (int links = 0; name != NONE && !is_label_kind(name_at(assembly, name)->kind); links++)
        name = links < MAX_NAMES ? name_at(assembly, name)->value.name : NONE;
    return name != NONE && name_at(assembly, name)->declared == assembly->pass_number ? name : NONE;
}

int target_label(const Assembly *assembly, const Item *item) {
    const Instruction *const instruction = &item->instruction;
    return label_behind(
        assembly, constant_target(instruction) < 0 ? NONE : item->position.symbols[!is_branch(instruction)]);
}

/* Whether control may continue after a jump. A jump to itself falls through. A hand-written call returns, and
 * is recognised by an earlier instruction that stores an address. */
static bool may_come_back(const Assembly *assembly, const Item *first, const Item *jump) {
    bool adjacent = true;
    for (const Item *item = jump; item-- > first;) {
        adjacent &= item->kind != ITEM_INSTRUCTION;
        if (item->stores_address ||
            (adjacent && item->name != NONE && item->name == target_label(assembly, jump)))
            return true;
    }
    return false;
}

bool falls_through(const Assembly *assembly, const Item *first, const Item *end, Certainty certainty) {
    for (const Item *item = end; item-- > first;) {
        const Instruction *const instruction = &item->instruction;
        const Name *const label =
            item->kind == ITEM_ANCHOR && item->name != NONE ? name_at(assembly, item->name) : NULL;
        if (item->kind == ITEM_ASSERT || (label && certainty == SURELY && label->kind == SYMBOL_LABEL &&
                                          label->used != assembly->pass_number))
            continue;
        if (item->kind != ITEM_INSTRUCTION)
            return item->kind != ITEM_PROC_END;
        if (!writes_pc(instruction) && fixed_jump_target(instruction) < 0)
            return instruction->opcode != OP_HLT;
        return certainty == PERHAPS && item->position.form == FORM_WRITTEN &&
               may_come_back(assembly, first, item);
    }
    return true;
}

/* Says which addresses the instruction's constants stand for. This works in a program that is too long as
 * well. */
static void note_addresses(const Assembly *assembly, Item *item, const int *anchors) {
    const Instruction *const instruction = &item->instruction;
    Position *const position = &item->position;
    position->target = constant_target(instruction);
    position->label_value = -1;
    for (int i = 0; i < MAX_OPERANDS; i++) {
        const bool is_target = is_branch(instruction) ? i == 0 : writes_pc(instruction) && i == 1;
        const int label = item->is_label_value[i] ? label_behind(assembly, position->symbols[i]) : NONE;
        position->names_label |= item->is_label_value[i];
        int *const address = is_target ? &position->target : &position->label_value;
        if (item->anchor != NONE && item->operand == i)
            *address = anchors[item->anchor];
        else if (label != NONE)
            *address = assembly->pass.items.items[name_at(assembly, label)->item].address;
        else
            position->calculates_address |=
                item->is_label_value[i] || (i && instruction->operands[i].kind == OPERAND_PC);
    }
}

/* In a program that is too long, labels stay unknown, so that the one error is not followed by many. */
void lay_out(Assembly *assembly) {
    Pass *const pass = &assembly->pass;
    Program *const program = assembly->program;
    const bool fits = pass->instructions <= MAX_INSTRUCTIONS;
    int *const anchors = pass_allocate(assembly, (size_t)pass->anchors + 1, sizeof(int));
    for (int i = 0, address = 0; i < (int)pass->items.count; i++) {
        Item *const item = &pass->items.items[i];
        item->address = address;
        address += item->kind == ITEM_INSTRUCTION;
        if (item->kind != ITEM_ANCHOR)
            continue;
        anchors[item->anchor] = item->address;
        if (item->name != NONE) {
            name_at(assembly, item->name)->item = i;
            name_assign(assembly, item->name, fits ? constant_value(item->address) : UNKNOWN);
        }
    }
    for (size_t i = 0; i < pass->items.count; i++) {
        Item *const item = &pass->items.items[i];
        if (item->kind == ITEM_INSTRUCTION)
            note_addresses(assembly, item, anchors);
        if (item->kind != ITEM_INSTRUCTION || !fits)
            continue;
        if (item->anchor != NONE && anchors[item->anchor] == MAX_INSTRUCTIONS)
            complain_at(assembly, item->position.span, item->position.statement,
                        "this goes on at address 256, which is out of range");
        if (item->anchor != NONE)
            item->instruction.operands[item->operand] =
                (Operand){OPERAND_CONSTANT, (uint8_t)anchors[item->anchor]};
        program->code[item->address] = item->instruction;
        program->positions[item->address] = item->position;
    }
    program->length = fits ? pass->instructions : 0;
}
