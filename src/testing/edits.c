#include "testing/edits.h"

#include <string.h>

#include "asm/scope.h"
#include "asm/vocabulary.h"
#include "ghost/view.h"

enum { NEAR_ADDRESSES = 3 };

Set copies_of(const Program *program, int pc) {
    const Position *const own = &program->positions[pc];
    Set copies = set_of(pc);
    for (int other = 0; own->span.site != NO_SITE && other < program->length; other++) {
        const Position *const position = &program->positions[other];
        if (same_line(position->span, own->span) && position->form == own->form &&
            position->clause == own->clause && position->statement != own->statement)
            set_add(&copies, other);
    }
    return copies;
}

static int first_side(const Instruction *instruction) {
    return is_branch(instruction);
}

static void add_mnemonics(Edits *edits, const Instruction *instruction, int pc) {
    static const Opcode families[][3] = {{OP_JLT, OP_JEQ, OP_JGT},
                                         {OP_ADD, OP_SUB, OP_MOV},
                                         {OP_INC, OP_DEC, OP_INC},
                                         {OP_AND, OP_OR, OP_XOR},
                                         {OP_MUL, OP_DIV, OP_MUL}};
    for (size_t family = 0; family < COUNT(families) && !writes_pc(instruction); family++) {
        const Opcode *const members = families[family];
        const bool is_member = members[0] == instruction->opcode || members[1] == instruction->opcode ||
                               members[2] == instruction->opcode;
        for (int i = 0; is_member && i < 3; i++)
            if (members[i] != instruction->opcode && (i < 2 || members[i] != members[0]))
                PUSH(*edits,
                     (Edit){
                         .pc = pc, .part = EDIT_MNEMONIC, .slip = SLIP_SIGN, .opcode = (uint8_t)members[i]});
    }
}

/* Nobody means one cell on both sides. */
static void add_operand(Edits *edits, const Program *program, int pc, int index, Slip slip, Operand operand) {
    for (int i = 0; i < opcodes[program->code[pc].opcode].operand_count; i++)
        if (same_operand(operand, program->code[pc].operands[i]) &&
            (i == index || operand.kind != OPERAND_CONSTANT))
            return;
    PUSH(*edits, (Edit){.pc = pc, .part = index, .slip = slip, .operand = operand});
}

/* A target may be any label or other target, or a little off. */
static void add_targets(Edits *edits, const Program *program, int pc, int index) {
    const int target = program->code[pc].operands[index].value;
    const bool by_number = !program->positions[pc].names_label;
    Set targets = by_number ? set_range(MAX(target - NEAR_ADDRESSES, 0),
                                        MIN(target + NEAR_ADDRESSES, program->length - 1))
                            : (Set){{0}};
    for (int address = 0; address < program->length; address++) {
        if (by_number && constant_target(&program->code[address]) >= 0)
            set_add(&targets, constant_target(&program->code[address]));
        if (!by_number && program_label_at(program, address) &&
            program_label_at(program, address)->site == NO_SITE &&
            program->positions[address].proc == program->positions[pc].proc)
            set_add(&targets, address);
    }
    FOR_EACH(address, &targets)
        add_operand(edits, program, pc, index, SLIP_TARGET, (Operand){OPERAND_CONSTANT, (uint8_t)address});
}

static void add_values(Edits *edits, const Program *program, int pc, int index, Role role) {
    const Operand old = program->code[pc].operands[index];
    Set constants = {{0}};
    Set cells = {{0}};
    if (role == ROLE_INTERRUPT) {
        for (int number = 0; number < INTERRUPT_COUNT; number++) /* one that answers alike */
            if (interrupts[number].out[CELL_A] &&
                interrupts[number].out[CELL_A] == interrupts[old.value].out[CELL_A])
                set_add(&constants, number);
    } else if (old.kind == OPERAND_CONSTANT) {
        constants = set_range(0, DIRECTION_COUNT);
        const uint8_t near[] = {(uint8_t)(old.value - 1), (uint8_t)(old.value + 1), (uint8_t)-old.value,
                                UINT8_MAX};
        for (size_t i = 0; i < COUNT(near); i++)
            set_add(&constants, near[i]);
        set_add(&cells, CELL_MEMORY + old.value); /* the brackets were left out */
    } else if (old.kind == OPERAND_MEMORY && role == ROLE_READ) {
        set_add(&constants, old.value);
    }
    for (int other = 0; old.kind != OPERAND_CONSTANT && other < program->length; other++)
        for (int i = 0; i < opcodes[program->code[other].opcode].operand_count; i++)
            if (operand_cell(program->code[other].operands[i], NULL) != NO_CELL)
                set_add(&cells, operand_cell(program->code[other].operands[i], NULL));
    if (old.kind != OPERAND_CONSTANT)
        set_join(&cells, &(Set){{1U << CELL_A | 1U << CELL_B}});
    FOR_EACH(value, &constants)
        add_operand(edits, program, pc, index, SLIP_CONSTANT, (Operand){OPERAND_CONSTANT, (uint8_t)value});
    FOR_EACH(cell, &cells)
        add_operand(edits, program, pc, index, SLIP_CELL,
                    old.kind == OPERAND_INDIRECT && cell < CELL_MEMORY
                        ? (Operand){OPERAND_INDIRECT, (uint8_t)cell}
                        : cell_operand(cell));
}

static bool is_alike_in_copies(const Program *program, const Set *copies, int index) {
    FOR_EACH(copy, copies)
        if (!same_operand(program->code[copy].operands[index],
                          program->code[set_next(copies, 0)].operands[index]))
            return false;
    return true;
}

static Scope scope_of(const Program *program, int pc) {
    return scope_at(program, pc, program->positions[pc].span);
}

/* Whether an operand is written with a macro's parameter or a rept's counter. */
static bool has_argument(const Program *program, int pc, int index) {
    const Token operand = written_operand(program, &program->positions[pc], index);
    bool found = false;
    for (Token token = lex_as(operand.start, LEX_OPERAND);
         token.kind != TOKEN_END && token.start < operand.start + operand.length; token = lex_after(token)) {
        char *const name = xformat("%.*s", token.length, token.start);
        found |= token.kind == TOKEN_WORD && scope_resolve(scope_of(program, pc), name).argument;
        free(name);
    }
    return found;
}

/* The branch of an `if` is not what was written, so only what means the same in both is edited there: a cell,
 * or the order of the sides. A parameter is left alone, since the slip would be at the macro's use. */
void add_edits(Edits *edits, const Program *program, int pc) {
    const Instruction *const instruction = &program->code[pc];
    const Position *const position = &program->positions[pc];
    const OpcodeInfo *const info = &opcodes[instruction->opcode];
    const Set copies = copies_of(program, pc);
    const bool is_test = position->form == FORM_TEST;
    if (set_next(&copies, 0) != pc || (position->form != FORM_WRITTEN && !is_test) ||
        !has_written_sides(position))
        return;
    const Operand *const sides = &instruction->operands[first_side(instruction)];
    if (!is_test)
        add_mnemonics(edits, instruction, pc);
    if (!is_test && is_branch(instruction) && instruction->opcode != OP_JEQ &&
        sides[1].kind == OPERAND_CONSTANT && is_alike_in_copies(program, &copies, 2))
        PUSH(*edits,
             (Edit){.pc = pc,
                    .part = EDIT_TO_EQUALITY,
                    .slip = SLIP_CONSTANT,
                    .opcode = OP_JEQ,
                    .operand = {OPERAND_CONSTANT,
                                (uint8_t)(sides[1].value + (instruction->opcode == OP_JGT ? 1 : -1))}});
    if (info->operand_count >= 2 && !writes_pc(instruction) &&
        (is_branch(instruction) ? is_test && !position->offsets[0] && !position->offsets[1] &&
                                      operators[position->comparison].mirror != position->comparison
                                : operand_cell(sides[1], NULL) != NO_CELL))
        PUSH(*edits, (Edit){.pc = pc, .part = EDIT_SWAP, .slip = SLIP_SIGN});
    for (int i = 0; i < info->operand_count; i++) {
        const Operand operand = instruction->operands[i];
        const bool is_target =
            operand.kind == OPERAND_CONSTANT &&
            (info->roles[i] == ROLE_TARGET || writes_pc(instruction) || position->label_value >= 0);
        if (operand.kind == OPERAND_PC || !is_alike_in_copies(program, &copies, i) ||
            (is_test && operand.kind == OPERAND_CONSTANT) || has_argument(program, pc, i))
            continue;
        if (is_target)
            add_targets(edits, program, pc, i);
        else
            add_values(edits, program, pc, i, info->roles[i]);
    }
}

void apply_edit(Instruction *code, const Program *program, const Edit *edit) {
    const Set copies = copies_of(program, edit->pc);
    memcpy(code, program->code, (size_t)program->length * sizeof *code);
    FOR_EACH(pc, &copies) {
        const int side = first_side(&code[pc]);
        if (edit->part == EDIT_MNEMONIC) {
            code[pc].opcode = edit->opcode;
        } else if (edit->part == EDIT_TO_EQUALITY) {
            code[pc].opcode = edit->opcode;
            code[pc].operands[2] = edit->operand;
        } else if (edit->part != EDIT_SWAP) {
            code[pc].operands[edit->part] = edit->operand;
        } else if (is_branch(&code[pc]) || operand_cell(code[pc].operands[1], NULL) != NO_CELL) {
            code[pc].operands[side] = program->code[pc].operands[side + 1];
            code[pc].operands[side + 1] = program->code[pc].operands[side];
        }
    }
}

void decode_edit(Code *edited, const Program *program, const Edit *edit) {
    Instruction code[MAX_INSTRUCTIONS];
    apply_edit(code, program, edit);
    code_decode(edited, code, program->length, NULL, (Printer){0});
}

/* A parameter or a local may hide a name on the edited line, and a definition may hide a built-in one. */
static bool is_hidden(const Program *program, int pc, const char *name, const Symbol *meant) {
    const Resolution resolution = scope_resolve(scope_of(program, pc), name);
    return resolution.argument || (resolution.kind == RESOLVED_SYMBOL && resolution.symbol != meant);
}

/* Another built-in constant or interrupt is named if the old one was, and a cell or a label if the source has
 * a name for it. */
static void format_new_operand(Text *out, const Program *program, const Edit *edit, Token old) {
    const int cell = operand_cell(edit->operand, NULL);
    const Symbol *symbol = edit->slip == SLIP_TARGET && program->positions[edit->pc].names_label
                               ? program_label_at(program, edit->operand.value)
                               : NULL;
    if (cell != NO_CELL && program->cell_symbols[cell] != NO_SYMBOL &&
        (cell >= CELL_MEMORY || program->positions[edit->pc].symbols[edit->part] != NO_SYMBOL))
        symbol = &program->symbols.items[program->cell_symbols[cell]];
    const char *word = NULL;
    for (const BuiltinConstant *was = builtin_constants; edit->slip == SLIP_CONSTANT && was->name; was++)
        for (const BuiltinConstant *now = builtin_constants; token_is(old, was->name) && now->name; now++)
            if (now->meaning == was->meaning && now->value == edit->operand.value &&
                !is_hidden(program, edit->pc, now->name, NULL))
                word = now->name;
    if (program->code[edit->pc].opcode == OP_INT && interrupt_of(old) >= 0)
        word = interrupt_words[edit->operand.value];
    if (symbol && !symbol->is_label &&
        (!scope_sees(scope_of(program, edit->pc), symbol) ||
         is_hidden(program, edit->pc, symbol->local, symbol)))
        symbol = NULL;
    if (symbol && cell != NO_CELL && symbol->value.kind == OPERAND_CONSTANT)
        text_printf(out, "[%s]", symbol->local);
    else if (symbol && symbol->length)
        text_printf(out, "%s[%d]", symbol->local, cell - operand_cell(symbol->value, NULL));
    else if (symbol)
        text_add(out, symbol->local);
    else if (word)
        text_add(out, word);
    else
        format_operand(out, edit->operand);
}

void format_edit(Text *out, const Program *program, const Edit *edit) {
    const Position *const position = &program->positions[edit->pc];
    const char *const line = source_line(program_file(program, position->span.file), position->span.line);
    const char *const start = line + position->span.column - 1;
    const int side = first_side(&program->code[edit->pc]);
    const bool has_mnemonic = edit->part == EDIT_MNEMONIC || edit->part == EDIT_TO_EQUALITY;
    const Token first = has_mnemonic
                            ? lex_as(start, LEX_OPERAND)
                            : written_operand(program, position, edit->part == EDIT_SWAP ? side : edit->part);
    const char *rest = first.start + first.length;
    text_append(out, start, (size_t)(first.start - start));
    if (edit->part == EDIT_SWAP) {
        const Token second = written_operand(program, position, side + 1);
        text_printf(out, "%.*s%.*s%.*s", second.length, second.start, (int)MAX(second.start - rest, 0), rest,
                    first.length, first.start);
        rest = second.start + second.length;
    } else if (edit->part == EDIT_TO_EQUALITY) {
        const Token constant = written_operand(program, position, 2);
        text_printf(out, "%s%.*s", opcodes[edit->opcode].name, (int)MAX(constant.start - rest, 0), rest);
        format_new_operand(out, program, edit, constant);
        rest = constant.start + constant.length;
    } else if (has_mnemonic) {
        text_add(out, opcodes[edit->opcode].name);
    } else {
        format_new_operand(out, program, edit, first);
    }
    text_append(out, rest, (size_t)MAX(start + position->span.length - rest, 0));
}
