#include "asm/renaming.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "asm/source_map.h"
#include "asm/vocabulary.h"

enum { LONGEST_NAME = 64 };

bool is_valid_name(const char *name, Text *error) {
    const Token word = lex_as(name, LEX_DEBUGGER);
    Operand literal;
    if (word.kind != TOKEN_WORD || word.start != name || name[word.length] || word.length > LONGEST_NAME ||
        is_sigil(*name) || isdigit((unsigned char)*name))
        return fail_with(error, "A name is a letter, and then letters, digits and _, up to %d in all.",
                         LONGEST_NAME);
    if (token_literal(word, &literal) || builtin_constant(word) >= 0 || interrupt_of(word) >= 0 ||
        token_is(word, "equ") || token_is(word, "at"))
        return fail_with(error, "'%s' already means something in every program.", name);
    return true;
}

bool name_target_of(const Symbol *symbol, NameTarget *target) {
    *target =
        (NameTarget){symbol->is_label, symbol->is_label ? symbol->address : operand_cell(symbol->value, NULL),
                     symbol->length};
    return target->number != NO_CELL;
}

/* Given names come after the source's, and nothing refers to them by index, so one can be taken out. */
void program_give_name(Program *program, NameTarget target, const char *name, Author author) {
    for (size_t i = program->symbols.count; i-- > 0 && program->symbols.items[i].author != BY_SOURCE;)
        if (strcasecmp(program->symbols.items[i].spelling, name) == 0)
            REMOVE(program->symbols, i);
    const char *const spelling = program_keep(program, xstrdup(name));
    const Operand value =
        target.is_address ? (Operand){OPERAND_CONSTANT, (uint8_t)target.number} : cell_operand(target.number);
    PUSH(program->symbols, (Symbol){.spelling = spelling,
                                    .local = spelling,
                                    .kind = target.is_address ? SYMBOL_LABEL : SYMBOL_DEFINITION,
                                    .is_label = target.is_address,
                                    .used = true,
                                    .author = author,
                                    .span = program_span(program, target.is_address ? target.number : 0),
                                    .value = value,
                                    .length = target.length,
                                    .address = target.number,
                                    .alias = NO_SYMBOL,
                                    .proc = NO_SYMBOL,
                                    .site = NO_SITE});
}

/* In a link of a chain of returns, `jeq N, SLOT, N`, both numbers are the address. */
static bool tests_return_address(const Program *program, const Instruction *branch, int index) {
    for (int pc = 0; branch->opcode == OP_JEQ && same_operand(branch->operands[0], branch->operands[index]) &&
                     pc < program->length;
         pc++)
        if (program->positions[pc].stores_address &&
            same_operand(program->code[pc].operands[1], branch->operands[0]) &&
            same_operand(program->code[pc].operands[0], branch->operands[3 - index]))
            return true;
    return false;
}

static bool is_address(const Program *program, int address, int index) {
    const Instruction *const instruction = &program->code[address];
    const Position *const position = &program->positions[address];
    if (is_branch(instruction))
        return index == 0 || tests_return_address(program, instruction, index);
    return index == 1 && (writes_pc(instruction) || position->stores_address || position->form == FORM_CALL);
}

/* The name of a cell or an address that an operand is, or null. */
static const Symbol *name_of(const Program *program, int address, int index) {
    const Operand operand = program->code[address].operands[index];
    const int cell = operand_cell(operand, NULL);
    if (operand.kind == OPERAND_CONSTANT)
        return is_address(program, address, index) ? program_label_at(program, operand.value) : NULL;
    if (cell == NO_CELL || program->cell_symbols[cell] == NO_SYMBOL)
        return NULL;
    return &program->symbols.items[program->cell_symbols[cell]];
}

static const char *builtin_name(const Program *program, int address, int index) {
    const Instruction *const instruction = &program->code[address];
    const int value = instruction->operands[index].value;
    if (instruction->opcode == OP_INT)
        return interrupt_words[value];
    for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
        if (constant->meaning == program->positions[address].meanings[index] && constant->value == value)
            return constant->name;
    return NULL;
}

static void format_named_operand(Text *out, const Program *program, int address, int index) {
    const Operand operand = program->code[address].operands[index];
    const Symbol *const symbol = name_of(program, address, index);
    const int written = program->positions[address].symbols[index];
    if (symbol && operand.kind == OPERAND_MEMORY)
        format_cell(out, program, operand_cell(operand, NULL));
    else if (symbol)
        text_add(out, symbol->spelling);
    else if (written != NO_SYMBOL && same_operand(program->symbols.items[written].value, operand))
        text_add(out, program->symbols.items[written].spelling);
    else if (builtin_name(program, address, index))
        text_add(out, builtin_name(program, address, index));
    else
        format_operand(out, operand);
}

void format_named_instruction(Text *out, const Program *program, int address) {
    const Instruction *const instruction = &program->code[address];
    const int first = writes_pc(instruction) && instruction->operands[1].kind == OPERAND_CONSTANT;
    text_add(out, first ? keywords[KEY_JMP].name : opcodes[instruction->opcode].name);
    for (int i = first; i < opcodes[instruction->opcode].operand_count; i++) {
        text_add(out, i > first ? ", " : " ");
        format_named_operand(out, program, address, i);
    }
}

static bool has_given_name(const Program *program, int address) {
    for (int i = 0; i < opcodes[program->code[address].opcode].operand_count; i++)
        if (name_of(program, address, i) && name_of(program, address, i)->author != BY_SOURCE)
            return true;
    return false;
}

void program_respell(Program *program) {
    program_name_cells(program);
    for (int address = 0; address < program->length; address++) {
        Position *const position = &program->positions[address];
        position->respelt |= position->form == FORM_WRITTEN && has_given_name(program, address);
        Text text = {0};
        format_named_instruction(&text, program, address);
        if (position->respelt && strcmp(text.bytes, position->written) != 0)
            position->written = program_keep(program, text_take(&text));
        text_free(&text);
    }
}
