/* The assembler's second pass: gives names their values, and checks each instruction's operands. */
#include <ctype.h>
#include <string.h>

#include "asm/parser.h"
#include "asm/source_map.h"

enum { MAX_NAME_CHAIN = 256, MAX_NAME_LENGTH = 255 };

typedef enum { UNRESOLVED, RESOLVING, RESOLVED, UNRESOLVABLE } Resolution;

typedef struct {
    Program *program;
    Diagnostics *diagnostics;
    const Statement *definitions[MAX_NAMES]; /* by symbol */
    Resolution resolutions[MAX_NAMES];
    int depth;
} Assembler;

typedef struct {
    char text[MAX_NAME_LENGTH + 2];
} Name;

static Name name_of(Token token) {
    Name name = {{0}};
    memcpy(name.text, token.start, (size_t)MIN(token.length, MAX_NAME_LENGTH + 1));
    return name;
}

__attribute__((format(printf, 4, 5))) static void complain(const Assembler *assembler,
                                                           const Statement *statement, const char *cursor,
                                                           const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vreport(assembler->diagnostics, SEVERITY_ERROR,
            place_in_line(assembler->program->source, statement->line, cursor), NULL, format, arguments);
    va_end(arguments);
}

static void report_twice(const Assembler *assembler, const Statement *again, const Symbol *first) {
    complain(
        assembler, again, again->head.start, "'%s' is already %s on line %d%s", name_of(again->head).text,
        first->is_label ? "a label" : "defined with another value", first->span.line,
        strcmp(name_of(again->head).text, first->spelling) != 0 ? "; case and sigil do not tell names apart"
                                                                : "");
    report_note(assembler->diagnostics, span_place(assembler->program, first->span),
                "'%s' is first defined here", first->spelling);
}

static void report_rivals(const Assembler *assembler, const Statement *statement, Token atom) {
    const Program *const program = assembler->program;
    const Name name = name_of(atom);
    const Symbol *const definition = program_symbol(program, name.text, false);
    const Symbol *const label = program_symbol(program, name.text, true);
    complain(assembler, statement, atom.start,
             "'%s' could be the definition '%s' on line %d or the label '%s' on line %d; rename one of them",
             name.text, definition->spelling, definition->span.line, label->spelling, label->span.line);
    report_note(assembler->diagnostics, span_place(program, definition->span), "the definition is here");
    report_note(assembler->diagnostics, span_place(program, label->span), "the label is here");
}

static void declare(Assembler *assembler, const Statement *statement, int address) {
    Program *const program = assembler->program;
    const bool label = statement->kind == STATEMENT_LABEL;
    const Name name = name_of(statement->head);
    const Symbol *const first = program_symbol(program, name.text, label);
    if (statement->head.length > MAX_NAME_LENGTH)
        complain(assembler, statement, statement->head.start, "a name may have at most %d characters",
                 MAX_NAME_LENGTH);
    if (first && label)
        report_twice(assembler, statement, first);
    if (first)
        return;
    const Place place = place_in_line(program->source, statement->line, statement->head.start);
    assembler->definitions[program->symbols.count] = statement;
    assembler->resolutions[program->symbols.count] = label ? RESOLVED : UNRESOLVED;
    PUSH(program->symbols, (Symbol){xstrdup(name.text),
                                    label,
                                    false,
                                    {MAIN_FILE, place.line, place.column, statement->head.length, NO_SITE},
                                    {OPERAND_CONSTANT, (uint8_t)address},
                                    address,
                                    NO_SYMBOL});
}

static bool resolve_operand(Assembler *assembler, const Statement *statement, const WrittenOperand *written,
                            bool target, Operand *operand, int *symbol);

static bool resolve_symbol(Assembler *assembler, int index) {
    Symbol *const symbol = &assembler->program->symbols.items[index];
    const Statement *const definition = assembler->definitions[index];
    Resolution *const resolution = &assembler->resolutions[index];
    if (*resolution == RESOLVING) {
        complain(assembler, definition, definition->head.start, "the definition of '%s' is circular",
                 symbol->spelling);
    } else if (*resolution == UNRESOLVED && assembler->depth == MAX_NAME_CHAIN) {
        complain(assembler, definition, definition->head.start, "a chain of names may have at most %d links",
                 MAX_NAME_CHAIN);
    } else if (*resolution == UNRESOLVED) {
        *resolution = RESOLVING;
        assembler->depth++;
        const bool resolved =
            !definition->broken && resolve_operand(assembler, definition, definition->operands, false,
                                                   &symbol->value, &symbol->alias);
        assembler->depth--;
        *resolution = resolved ? RESOLVED : UNRESOLVABLE;
    }
    return *resolution == RESOLVED;
}

static void report_undefined(const Assembler *assembler, const Statement *statement, Token atom) {
    const Name name = name_of(atom);
    char *end = NULL;
    (void)strtol(name.text, &end, tolower((unsigned char)name.text[1]) == 'x' ? 16 : 10);
    if (!*end) {
        complain(assembler, statement, atom.start, "%s is out of range: numbers go from -128 to 255",
                 name.text);
        return;
    }
    const bool shown = assembler->diagnostics->errors < MAX_ERRORS_SHOWN;
    const char *const nearest = shown ? program_nearest_name(assembler->program, name.text) : NULL;
    if (nearest)
        complain(assembler, statement, atom.start, "undefined name '%s'; did you mean '%s'?", name.text,
                 nearest);
    else
        complain(assembler, statement, atom.start, "undefined name '%s'", name.text);
}

static bool resolve_name(Assembler *assembler, const Statement *statement, Token atom, bool target,
                         Operand *operand, int *index) {
    Program *const program = assembler->program;
    const Name name = name_of(atom);
    const Symbol *symbol = target ? program_symbol(program, name.text, true) : NULL;
    if (!symbol && program_rival(program, name.text)) {
        report_rivals(assembler, statement, atom);
        return false;
    }
    if (!symbol)
        symbol = program_lookup(program, name.text);
    if (!symbol) {
        report_undefined(assembler, statement, atom);
        return false;
    }
    *index = (int)(symbol - program->symbols.items);
    program->symbols.items[*index].used = true;
    if (symbol->is_label && symbol->address == MAX_INSTRUCTIONS) {
        complain(assembler, statement, atom.start, "'%s' is at address 256, which is out of range",
                 name.text);
        return false;
    }
    const bool resolved = resolve_symbol(assembler, *index);
    *operand = symbol->value;
    return resolved;
}

static bool resolve_operand(Assembler *assembler, const Statement *statement, const WrittenOperand *written,
                            bool target, Operand *operand, int *symbol) {
    if (!token_literal(written->atom, operand) &&
        !resolve_name(assembler, statement, written->atom, target, operand, symbol))
        return false;
    if (!written->bracketed)
        return true;
    if (operand->kind != OPERAND_REGISTER && operand->kind != OPERAND_CONSTANT) {
        complain(assembler, statement, written->start,
                 operand->kind == OPERAND_PC ? "there is no [pc]; copy pc to a register first"
                                             : "this name already stands for memory; leave out the brackets");
        return false;
    }
    operand->kind = operand->kind == OPERAND_REGISTER ? OPERAND_INDIRECT : OPERAND_MEMORY;
    return true;
}

/* A name may be defined again, but only with the value that it has. */
static void define(Assembler *assembler, const Statement *statement) {
    const Symbol *const first = program_symbol(assembler->program, name_of(statement->head).text, false);
    const int index = (int)(first - assembler->program->symbols.items);
    Operand value = {0};
    int alias = NO_SYMBOL;
    if (resolve_symbol(assembler, index) && assembler->definitions[index] != statement &&
        !statement->broken &&
        resolve_operand(assembler, statement, statement->operands, false, &value, &alias) &&
        !same_operand(value, first->value))
        report_twice(assembler, statement, first);
}

static const char *role_problem(Role role, Operand operand) {
    const bool constant = operand.kind == OPERAND_CONSTANT;
    if ((role == ROLE_WRITE || role == ROLE_UPDATE) && constant)
        return "a constant cannot be written to; memory needs brackets";
    if (role == ROLE_UPDATE && operand.kind == OPERAND_PC)
        return "only mov may write pc";
    if (role == ROLE_TARGET && !constant)
        return "a branch's target must be a label or a constant";
    if (role == ROLE_INTERRUPT && (!constant || operand.value >= INTERRUPT_COUNT))
        return "an interrupt's number must be a constant from 0 to 8";
    return NULL;
}

static void report_mnemonic(const Assembler *assembler, const Statement *statement) {
    const Name name = name_of(statement->head);
    Nearest nearest = {.wanted = name.text};
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        nearest_offer(&nearest, opcodes[opcode].name);
    nearest_offer(&nearest, "jmp");
    const char *const start = statement->head.start;
    if (nearest.best)
        complain(assembler, statement, start, "unknown instruction '%s'; did you mean '%s'?", name.text,
                 nearest.best);
    else
        complain(assembler, statement, start, "unknown instruction '%s'%s", name.text,
                 statement->operand_count ? "" : "; a label needs a colon");
}

/* `mov pc, NAME` is a jump to that label, unless a cell of the same name may hold the address. */
static bool moves_label_to_pc(Assembler *assembler, const Instruction *instruction,
                              const WrittenOperand *source) {
    const Program *const program = assembler->program;
    const Symbol *const rival = program_rival(program, name_of(source->atom).text);
    return rival && !rival->is_label && writes_pc(instruction) && !source->bracketed &&
           resolve_symbol(assembler, (int)(rival - program->symbols.items)) &&
           rival->value.kind == OPERAND_CONSTANT;
}

static void encode(Assembler *assembler, const Statement *statement, Instruction *instruction,
                   Position *position) {
    const bool jmp = token_is(statement->head, "jmp");
    const int opcode = jmp ? OP_MOV : opcode_named(name_of(statement->head).text);
    if (opcode < 0) {
        report_mnemonic(assembler, statement);
        return;
    }
    const OpcodeInfo *const info = &opcodes[opcode];
    const int count = info->operand_count - jmp;
    if (statement->operand_count != count) {
        complain(assembler, statement, statement->head.start,
                 "expected %d operand%s, as in '%s', but found %d", count, plural((uint64_t)count),
                 jmp ? "jmp TARGET" : info->usage, statement->operand_count);
        return;
    }
    const Place place = place_in_line(assembler->program->source, statement->line, statement->head.start);
    *instruction = (Instruction){(uint8_t)opcode, {{jmp ? OPERAND_PC : OPERAND_REGISTER, 0}}};
    *position = (Position){
        {MAIN_FILE, place.line, place.column, (int)(statement->end - statement->head.start), NO_SITE},
        {place.column},
        {NO_SYMBOL, NO_SYMBOL, NO_SYMBOL}};
    for (int i = jmp; i < info->operand_count; i++) {
        const WrittenOperand *const written = &statement->operands[i - jmp];
        position->columns[i] = (int)(written->start - place.text) + 1;
        const bool target =
            jmp || info->roles[i] == ROLE_TARGET || moves_label_to_pc(assembler, instruction, written);
        if (!resolve_operand(assembler, statement, written, target, &instruction->operands[i],
                             &position->symbols[i]))
            continue;
        const char *const problem = role_problem(info->roles[i], instruction->operands[i]);
        if (problem)
            complain(assembler, statement, written->start, "%s", problem);
    }
}

/* A cell is named by `%name :: [7]`, or by a constant that is used as `[name]`. */
static void name_cells(Program *program) {
    for (int cell = 0; cell < CELL_COUNT; cell++)
        program->cell_symbols[cell] = NO_SYMBOL;
    for (int address = program->length; address-- > 0;)
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (program->code[address].operands[i].kind == OPERAND_MEMORY &&
                program->positions[address].symbols[i] != NO_SYMBOL)
                program->cell_symbols[operand_cell(program->code[address].operands[i], NULL)] =
                    program->positions[address].symbols[i];
    for (int index = (int)program->symbols.count; index-- > 0;) {
        const int cell = operand_cell(program->symbols.items[index].value, NULL);
        if (cell != NO_CELL)
            program->cell_symbols[cell] = index;
    }
}

static void assemble_statements(Assembler *assembler, const Statements *statements) {
    Program *const program = assembler->program;
    int address = 0;
    for (size_t i = 0; i < statements->count; i++)
        if (statements->items[i].kind == STATEMENT_INSTRUCTION)
            address++;
        else
            declare(assembler, &statements->items[i], address);
    for (size_t i = 0; i < statements->count; i++) {
        const Statement *const statement = &statements->items[i];
        if (statement->kind == STATEMENT_DEFINITION)
            define(assembler, statement);
        if (statement->kind != STATEMENT_INSTRUCTION || program->length == MAX_INSTRUCTIONS)
            continue;
        if (!statement->broken)
            encode(assembler, statement, &program->code[program->length],
                   &program->positions[program->length]);
        program->length++;
    }
}

Program *assemble(Source *source, Diagnostics *diagnostics) {
    if (!source)
        return NULL;
    const size_t errors = diagnostics->errors;
    const size_t first = diagnostics->list.count;
    Program *const program = xcalloc(1, sizeof *program);
    Assembler *const assembler = xcalloc(1, sizeof *assembler);
    program->source = source;
    assembler->program = program;
    assembler->diagnostics = diagnostics;
    const Statements statements = parse_ghost(source, diagnostics);
    assemble_statements(assembler, &statements);
    free(statements.items);
    free(assembler);
    if (diagnostics->errors == errors && program->length == 0)
        report_error(diagnostics, (Place){source->name, 1, 1, NULL}, "the ghost has no instructions");
    if (diagnostics->errors == errors) {
        name_cells(program);
        return program;
    }
    diagnostics_sort(diagnostics, first);
    program_free(program);
    return NULL;
}
