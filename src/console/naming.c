#include "console/naming.h"

#include "asm/scope.h"
#include "asm/source_map.h"
#include "asm/symbols.h"
#include "timeline/value_trace.h"

enum { MOST_EFFECTS = 3 };

static bool names_register(const Symbol *symbol, int cell) {
    return !symbol->is_label && symbol->value.kind == OPERAND_REGISTER && symbol->value.value == cell;
}

static const Symbol *operand_symbol(const Program *program, int pc, int index) {
    const int symbol = program->positions[pc].symbols[index];
    return symbol == NO_SYMBOL ? NULL : &program->symbols.items[symbol];
}

/* An instruction that writes the bare register uses it for something else, whatever names it has. */
static const Symbol *register_name(const Program *program, int pc, int cell) {
    const Instruction *const instruction = &program->code[pc];
    for (int i = 0; i < opcodes[instruction->opcode].operand_count; i++) {
        const Symbol *const symbol = operand_symbol(program, pc, i);
        if (symbol && names_register(symbol, cell))
            return symbol;
    }
    const Scope scope = scope_at(program, pc, program_span(program, pc));
    const Symbol *found = NULL;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const Symbol *const symbol = &program->symbols.items[i];
        if (!names_register(symbol, cell) || !scope_sees(scope, symbol) ||
            (symbol->author != BY_SOURCE && program->cell_symbols[cell] != (int)i))
            continue;
        if (symbol->author == BY_USER)
            return symbol;
        if (found)
            return NULL;
        found = symbol;
    }
    for (int i = 0; found && found->author == BY_SOURCE && i < opcodes[instruction->opcode].operand_count;
         i++)
        if (same_operand(instruction->operands[i], cell_operand(cell)))
            return NULL;
    return found;
}

void format_cell_at(Text *out, const Program *program, int pc, int cell) {
    const int index = program->cell_symbols[cell];
    const Symbol *symbol = index == NO_SYMBOL ? NULL : &program->symbols.items[index];
    if (cell < CELL_MEMORY)
        symbol = register_name(program, pc, cell);
    /* Two names may share a cell of memory, and then the instruction's own is right. */
    for (int i = 0; cell >= CELL_MEMORY && i < MAX_OPERANDS; i++) {
        const Symbol *const own = operand_symbol(program, pc, i);
        if (own && !own->is_label && same_operand(own->value, cell_operand(cell)))
            symbol = own;
    }
    if (!symbol || symbol->length || symbol->value.kind == OPERAND_CONSTANT)
        format_cell(out, program, cell);
    else if (scope_sees(scope_at(program, pc, program_span(program, pc)), symbol))
        text_add(out, symbol->local);
    else
        text_add(out, symbol->spelling);
}

static const char *word_for(int value, ValueTag tag) {
    if (tag.meaning == MEANS_DIRECTION && value < DIRECTION_COUNT)
        return direction_names[value];
    if (tag.meaning == MEANS_VITALITY && value < VITALITY_COUNT)
        return vitality_names[value];
    return tag.meaning == MEANS_SQUARE && value < SQUARE_COUNT ? square_names[value] : NULL;
}

void format_tagged(Text *out, int value, ValueTag tag) {
    text_printf(out, "%d", value);
    if (value >= 0 && word_for(value, tag))
        text_printf(out, " %s", word_for(value, tag));
    else if (tag.is_negative && value > INT8_MAX)
        text_printf(out, " (%d)", signed_value(value, tag));
}

void format_tagged_briefly(Text *out, int value, ValueTag tag) {
    if (word_for(value, tag))
        text_add(out, word_for(value, tag));
    else
        text_printf(out, "%d", signed_value(value, tag));
}

/* Its own name, or its number. */
static void format_plain_operand(Text *out, const Recording *run, int step, int index) {
    const Step *const here = &run->steps[step];
    const Symbol *const symbol = operand_symbol(run->program, here->pc, index);
    if (here->operands[index].cell != NO_CELL)
        format_cell_at(out, run->program, here->pc, here->operands[index].cell);
    else if (symbol)
        text_add(out, symbol->local);
    else
        text_printf(out, "%d", signed_value(here->values[index], here->operands[index].tag));
}

static bool is_bare_register(const Recording *run, int step, int index) {
    const int cell = run->steps[step].operands[index].cell;
    return cell != NO_CELL && cell < CELL_MEMORY && !register_name(run->program, run->steps[step].pc, cell);
}

/* Returns false, adding nothing, if the step that wrote a bare register says no more than its letter does. */
static bool format_content(Text *out, const Recording *run, int writer) {
    const Instruction *const instruction = step_instruction(run, writer);
    const Step *const step = &run->steps[writer];
    if (is_interrupt(instruction, INT_SQUARE)) {
        text_printf(out, "square %d,%d", step->given[CELL_A], step->given[CELL_B]);
    } else if (instruction->opcode == OP_MOV && step->operands[1].cell != NO_CELL &&
               !is_bare_register(run, writer, 1)) {
        format_plain_operand(out, run, writer, 1);
    } else if (instruction->opcode == OP_MUL || instruction->opcode == OP_DIV) {
        format_plain_operand(out, run, writer, 0);
        text_printf(out, " %s ", opcodes[instruction->opcode].sign);
        format_plain_operand(out, run, writer, 1);
    } else {
        return false;
    }
    return true;
}

void format_operand_name(Text *out, const Recording *run, int step, int index) {
    const StepOperand *const operand = &run->steps[step].operands[index];
    if (operand->cell == NO_CELL && !operand_symbol(run->program, run->steps[step].pc, index))
        return;
    if (!is_bare_register(run, step, index) || operand->writer == NO_STEP ||
        !format_content(out, run, operand->writer))
        format_plain_operand(out, run, step, index);
}

/* A constant takes the kind of what it is compared with. */
static void format_side_value(Text *out, const Recording *run, int step, int side) {
    const Step *const branch = &run->steps[step];
    const Position *const position = &run->program->positions[branch->pc];
    ValueTag tag = branch->operands[side].tag;
    if (branch->operands[side].cell == NO_CELL)
        tag.meaning = branch->operands[3 - side].tag.meaning;
    format_tagged(out, branch->values[side] + (position->form == FORM_TEST ? position->offsets[side - 1] : 0),
                  tag);
}

static void format_side(Text *out, const Recording *run, int step, int side, bool with_name) {
    const size_t start = out->length;
    if (with_name)
        format_operand_name(out, run, step, side);
    text_add(out, out->length > start ? " " : "");
    format_side_value(out, run, step, side);
}

/* Such as `n is 3, not LIMIT`, which reads better than `n 3 != LIMIT 5`. */
static void format_test_of_constant(Text *out, const Recording *run, int step, int side, bool is_equal) {
    format_operand_name(out, run, step, side);
    text_add(out, " is ");
    if (!is_equal) {
        format_side_value(out, run, step, side);
        text_add(out, ", not ");
    }
    const size_t start = out->length;
    format_operand_name(out, run, step, 3 - side);
    if (out->length == start)
        format_side_value(out, run, step, 3 - side);
}

void format_comparison(Text *out, const Recording *run, int step, int first, bool with_names) {
    const Step *const branch = &run->steps[step];
    const Position *const position = &run->program->positions[branch->pc];
    const int second = 3 - first;
    int difference = branch->values[first] - branch->values[second];
    bool is_equality = step_instruction(run, step)->opcode == OP_JEQ;
    if (position->form == FORM_TEST) {
        difference += position->offsets[first - 1] - position->offsets[second - 1];
        is_equality = position->comparison == OPERATOR_EQUAL || position->comparison == OPERATOR_UNEQUAL;
    }
    if (is_equality && with_names && branch->operands[first].cell != NO_CELL &&
        branch->operands[second].cell == NO_CELL) {
        format_test_of_constant(out, run, step, first, !difference);
        return;
    }
    format_side(out, run, step, first, with_names);
    if (!difference)
        text_add(out, " = ");
    else if (is_equality)
        text_add(out, " != ");
    else
        text_add(out, difference < 0 ? " < " : " > ");
    format_side(out, run, step, second, with_names);
}

/* The cells whose values from those steps are read afterwards. An interrupt that prints reads nothing. */
static Set cells_read_after(const Recording *run, int first, int end) {
    Set cells = {{0}};
    for (int step = end; step < run->count; step++) {
        const Instruction *const instruction = step_instruction(run, step);
        for (int i = 0; i < MAX_OPERANDS; i++) {
            const StepOperand *const operand = &run->steps[step].operands[i];
            if (operand->writer >= first && operand->writer < end && (i || instruction->opcode != OP_MOV))
                set_add(&cells, operand->cell);
        }
    }
    return cells;
}

static bool is_variable(const Program *program, int cell) {
    const int symbol = program->cell_symbols[cell];
    return cell >= CELL_MEMORY &&
           (symbol == NO_SYMBOL || program->symbols.items[symbol].kind != SYMBOL_RETURN_CELL);
}

static int last_writer(const Recording *run, int first, int end, int cell) {
    for (int step = end; step-- > first;)
        if (written_to(run, step, cell) >= 0)
            return step;
    return NO_STEP;
}

/* Such as `b = 2`. */
static void format_effect(Text *out, const Recording *run, int writer, int cell) {
    const uint8_t value = (uint8_t)written_to(run, writer, cell);
    format_cell_at(out, run->program, run->steps[writer].pc, cell);
    text_add(out, " = ");
    format_tagged_briefly(out, value, cell_tag(run, writer + 1, cell, value));
}

/* The cells that are read later come first, and of those the latest to be written, which is usually the
 * result. */
void format_net_effect(Text *out, const Recording *run, int first, int end) {
    const Set read = cells_read_after(run, first, end);
    Set shown = {{0}};
    int count = 0;
    for (int step = end; step-- > first && !count;)
        if (is_interrupt(step_instruction(run, step), INT_REQUEST) &&
            run->steps[step].given[CELL_A] < DIRECTION_COUNT) {
            text_printf(out, "request %s", direction_names[run->steps[step].given[CELL_A]]);
            count++;
        }
    for (int is_unread = 0; is_unread <= 1; is_unread++)
        for (int step = end; step-- > first;) {
            const int cells[] = {run->steps[step].cell, CELL_B};
            for (size_t i = 0; i < COUNT(cells) && cells[0] != NO_CELL; i++) {
                const int cell = cells[i];
                const bool is_wanted =
                    is_unread ? is_variable(run->program, cell) && !set_size(&read) : set_has(&read, cell);
                if (!is_wanted || set_has(&shown, cell) || last_writer(run, step, end, cell) != step)
                    continue;
                set_add(&shown, cell);
                if (count < MOST_EFFECTS) {
                    text_add(out, count ? ", " : "");
                    format_effect(out, run, step, cell);
                }
                count++;
            }
        }
    text_add(out, count > MOST_EFFECTS ? ", ..." : "");
    text_add(out, count ? "" : "no effect");
}
