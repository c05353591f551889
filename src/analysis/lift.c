#include "analysis/lift.h"

#include <ctype.h>

#include "analysis/calls.h"
#include "analysis/roles.h"
#include "asm/renaming.h"

typedef struct {
    Program *program;
    const Flow *flow;
    const Program *hints;
    CellRoles roles;
} Lifter;

bool is_bare(const Program *program) {
    for (int cell = 0; cell < CELL_COUNT; cell++)
        if (program->cell_symbols[cell] != NO_SYMBOL)
            return false;
    for (size_t i = 0; i < program->symbols.count; i++)
        if (program->symbols.items[i].is_label)
            return false;
    return true;
}

static bool is_free(const Program *program, const char *name) {
    Text ignored = {0};
    const bool fit = is_valid_name(name, &ignored);
    text_free(&ignored);
    return fit && scope_resolve(global_scope(program), name).kind == RESOLVED_NOTHING;
}

/* A name that is taken gets the number of its cell or address, and then as many _ as it needs. */
static void give_name(Lifter *lifter, NameTarget target, const char *stem, bool numbered) {
    Text name = {0};
    text_add(&name, stem);
    if (numbered || !is_free(lifter->program, stem))
        text_printf(&name, "_%d", target.is_address ? target.number : target.number - CELL_MEMORY);
    while (!is_free(lifter->program, name.bytes))
        text_add(&name, "_");
    program_give_name(lifter->program, target, name.bytes, BY_LIFTING);
    text_free(&name);
}

/* Gives the target its name from the hints, and returns whether they have one. The name is reduced to
 * letters, digits and _, so that it is valid in any scope. */
static bool borrow_name(Lifter *lifter, NameTarget target) {
    enum { LONGEST_BORROWED = 48 };
    const Program *const hints = lifter->hints;
    Text name = {0};
    if (hints && target.is_address && program_label_at(hints, target.number))
        format_address(&name, hints, target.number);
    else if (hints && !target.is_address && hints->cell_symbols[target.number] != NO_SYMBOL)
        format_cell(&name, hints, target.number);
    Text plain = {0};
    for (const char *cursor = text_string(&name); *cursor && plain.length < LONGEST_BORROWED; cursor++)
        if (isalnum((unsigned char)*cursor))
            text_printf(&plain, "%s%c", !plain.length && isdigit((unsigned char)*cursor) ? "n" : "", *cursor);
        else if (plain.length && cursor[1])
            text_add(&plain, "_");
    const bool borrowed = plain.length;
    if (borrowed)
        give_name(lifter, target, plain.bytes, false);
    text_free(&name);
    text_free(&plain);
    return borrowed;
}

/* Marks the moves before each call that store one of its return points, and returns the cells that they store
 * in. */
static Set find_return_cells(Lifter *lifter) {
    Program *const program = lifter->program;
    Set cells = {{0}};
    FOR_EACH(call, &lifter->flow->calls)
        for (int pc = flow_call_start(lifter->flow, call); pc < call; pc++) {
            const Operand *const operands = program->code[pc].operands;
            if (program->code[pc].opcode != OP_MOV)
                continue;
            program->positions[pc].stores_address =
                operands[1].kind == OPERAND_CONSTANT &&
                set_has(&lifter->flow->return_points[call], operands[1].value);
            if (operands[0].kind == OPERAND_MEMORY &&
                (program->positions[pc].stores_address || operands[1].kind == OPERAND_PC))
                set_add(&cells, operand_cell(operands[0], NULL));
        }
    FOR_EACH(pc, &lifter->flow->returns)
        if (program->code[pc].operands[1].kind == OPERAND_MEMORY)
            set_add(&cells, operand_cell(program->code[pc].operands[1], NULL));
    return cells;
}

/* The start of the name for a label at that address, or null if it needs none. */
static const char *label_stem(const Lifter *lifter, int address) {
    const Program *const program = lifter->program;
    bool is_return_point = false;
    bool is_loop_head = false;
    bool is_target = false;
    for (int pc = 0; pc < program->length; pc++) {
        const Instruction *const instruction = &program->code[pc];
        const bool jumps = constant_target(instruction) == address;
        if (jumps && set_has(&lifter->flow->calls, pc))
            return "sub";
        is_return_point |= program->positions[pc].stores_address && instruction->operands[1].value == address;
        is_loop_head |= jumps && pc >= address && flow_leads(lifter->flow, address, pc);
        is_target |= jumps;
    }
    if (is_return_point)
        return "back";
    if (is_loop_head)
        return "loop";
    if (!is_target)
        return NULL;
    return address < program->length && program->code[address].opcode == OP_HLT ? "done" : "at";
}

static bool requests_next(const Program *program, int pc) {
    const Instruction *const instruction = &program->code[pc];
    const int next = pc + 1 < program->length && fixed_jump_target(instruction + 1) >= 0
                         ? fixed_jump_target(instruction + 1)
                         : pc + 1;
    return instruction->opcode == OP_MOV && operand_cell(instruction->operands[0], NULL) == CELL_A &&
           next < program->length && is_interrupt(&program->code[next], INT_REQUEST);
}

static void name_cell(Lifter *lifter, int cell, bool holds_return) {
    const Program *const program = lifter->program;
    const NameTarget target = {false, cell};
    const char *const held = roles[lifter->roles.memory[cell - CELL_MEMORY]].name;
    bool used = false;
    bool requested = false;
    bool counts = false;
    for (int pc = 0; pc < program->length; pc++)
        for (int i = 0; i < opcodes[program->code[pc].opcode].operand_count; i++)
            if (operand_cell(program->code[pc].operands[i], NULL) == cell) {
                used = true;
                requested |= requests_next(program, pc);
                counts |= program->code[pc].opcode == OP_INC || program->code[pc].opcode == OP_DEC;
            }
    if (!used || borrow_name(lifter, target))
        return;
    if (holds_return)
        give_name(lifter, target, "return", true);
    else if (requested)
        give_name(lifter, target, "choice", false);
    else if (held)
        give_name(lifter, target, held, false);
    else
        give_name(lifter, target, counts ? "count" : "cell", true);
}

/* A constant is shown as a direction, a vitality or a square if it is compared with one, or requested. */
static void find_meanings(Lifter *lifter, int pc) {
    const Instruction *const instruction = &lifter->program->code[pc];
    Position *const position = &lifter->program->positions[pc];
    position->respelt = position->form == FORM_WRITTEN;
    for (int i = 1; i <= 2 && instruction->opcode == OP_JEQ; i++)
        if (instruction->operands[i].kind == OPERAND_CONSTANT)
            position->meanings[i] = roles[role_of(&lifter->roles, pc, instruction->operands[3 - i])].meaning;
    if (requests_next(lifter->program, pc) && instruction->operands[1].kind == OPERAND_CONSTANT)
        position->meanings[1] = MEANS_DIRECTION;
}

void lift_names(Program *program, const Flow *flow, const Program *hints) {
    Lifter *const lifter = xcalloc(1, sizeof *lifter);
    *lifter = (Lifter){.program = program, .flow = flow, .hints = hints};
    find_roles(&lifter->roles, flow);
    const Set return_cells = find_return_cells(lifter);
    for (int cell = CELL_MEMORY; cell < CELL_COUNT; cell++)
        name_cell(lifter, cell, set_has(&return_cells, cell));
    for (int address = 0; address <= MIN(program->length, MAX_INSTRUCTIONS - 1); address++) {
        const char *const stem = label_stem(lifter, address);
        if (!borrow_name(lifter, (NameTarget){true, address}) && stem)
            give_name(lifter, (NameTarget){true, address}, stem, true);
    }
    for (int pc = 0; pc < program->length; pc++)
        find_meanings(lifter, pc);
    program_respell(program);
    free(lifter);
}
