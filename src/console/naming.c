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
        const int symbol = program->positions[pc].symbols[i];
        if (symbol != NO_SYMBOL && names_register(&program->symbols.items[symbol], cell))
            return &program->symbols.items[symbol];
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

static int last_writer(const Recording *run, int first, int end, int cell) {
    for (int step = end; step-- > first;)
        if (written_to(run, step, cell) >= 0)
            return step;
    return NO_STEP;
}

/* Says what a bare register holds when that step reads it. Returns false, adding nothing, if there is no more
 * to say than its letter. */
static bool format_content(Text *out, const Recording *run, int reader, int index) {
    const StepOperand *const operand = &run->steps[reader].operands[index];
    const Step *const writer = &run->steps[operand->writer];
    const int source = writer->operands[1].cell;
    if (step_instruction(run, operand->writer)->opcode == OP_MOV && source != NO_CELL &&
        !is_bare_register(run, operand->writer, 1) &&
        last_writer(run, operand->writer, reader, source) == NO_STEP) {
        format_plain_operand(out, run, operand->writer, 1);
        return true;
    }
    int call = OUTERMOST; /* the outermost that wrote it and has returned */
    for (int frame = writer->frame; frame != OUTERMOST && !recording_is_in_call(run, reader, frame);
         frame = run->steps[frame].frame)
        call = frame;
    if (call == OUTERMOST)
        return false;
    format_address(out, run->program, run->steps[call].next);
    text_add(out, "'s ");
    format_plain_operand(out, run, reader, index);
    return true;
}

/* The answer of `int square` is named by its square, wherever it has been copied to. */
static void format_operand_name(Text *out, const Recording *run, int step, int index) {
    const StepOperand *const operand = &run->steps[step].operands[index];
    const int maker = maker_of(operand->id);
    if (operand->cell == NO_CELL && !operand_symbol(run->program, run->steps[step].pc, index))
        return;
    if (maker != NO_STEP && is_interrupt(step_instruction(run, maker), INT_SQUARE))
        text_printf(out, "square %d,%d", run->steps[maker].given[CELL_A], run->steps[maker].given[CELL_B]);
    else if (!is_bare_register(run, step, index) || operand->writer == NO_STEP ||
             !format_content(out, run, step, index))
        format_plain_operand(out, run, step, index);
}

void format_addend(Text *out, const Recording *run, int step) {
    const int writer = run->steps[step].operands[1].writer;
    const Opcode opcode = writer == NO_STEP ? OP_MOV : step_instruction(run, writer)->opcode;
    if (!is_bare_register(run, step, 1) || (opcode != OP_MUL && opcode != OP_DIV)) {
        format_operand_name(out, run, step, 1);
        return;
    }
    format_plain_operand(out, run, writer, 0);
    text_printf(out, " %s ", opcodes[opcode].sign);
    format_plain_operand(out, run, writer, 1);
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
    if (with_names && branch->operands[first].tag.meaning == MEANS_SQUARE &&
        branch->operands[second].cell == NO_CELL) {
        /* Squares have no order to speak of, so the word says it all. */
        format_operand_name(out, run, step, first);
        text_add(out, " is ");
        format_side_value(out, run, step, first);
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

/* Such as `b = 2`. */
static void format_effect(Text *out, const Recording *run, int writer, int cell) {
    const uint8_t value = (uint8_t)written_to(run, writer, cell);
    format_cell_at(out, run->program, run->steps[writer].pc, cell);
    text_add(out, " = ");
    format_tagged_briefly(out, value, cell_tag(run, writer + 1, cell, value));
}

/* The order is that in which they are shown. Scratch is shown only if there is nothing else. */
typedef enum { EFFECT_READ_LATER, EFFECT_KEPT, EFFECT_SCRATCH, EFFECT_NONE } EffectRank;

static EffectRank rank_of(const Recording *run, const Set *read, int end, int cell) {
    if (set_has(read, cell))
        return EFFECT_READ_LATER;
    if (cell < CELL_MEMORY)
        return EFFECT_SCRATCH;
    const int index = run->program->cell_symbols[cell];
    const Symbol *const symbol = index == NO_SYMBOL ? NULL : &run->program->symbols.items[index];
    if (symbol && symbol->kind == SYMBOL_RETURN_CELL)
        return EFFECT_NONE;
    return set_has(&run->flow->live_out[run->steps[end - 1].pc], cell) || (symbol && !symbol_is_local(symbol))
               ? EFFECT_KEPT
               : EFFECT_SCRATCH;
}

/* Within a rank, the latest to be written comes first, since it is usually the result. */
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
    for (EffectRank rank = 0; rank < (count ? EFFECT_SCRATCH : EFFECT_NONE); rank++)
        for (int step = end; step-- > first;) {
            const int cells[] = {run->steps[step].cell, CELL_B};
            for (size_t i = 0; i < COUNT(cells) && cells[0] != NO_CELL; i++) {
                const int cell = cells[i];
                if (rank_of(run, &read, end, cell) != rank || set_has(&shown, cell) ||
                    last_writer(run, step, end, cell) != step)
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
