/* A value's kind is known from the interrupt that gave it, or from a request that takes it later. The request
 * may come last, so the tags are first kept by value, and copied into the steps at the end. */
#include "timeline/value_trace.h"

#include <string.h>

enum { UNKNOWN = -1 };

typedef struct {
    Recording *run;
    int16_t writers[CELL_COUNT];
    ValueId ids[CELL_COUNT];
    int16_t bytes[CELL_COUNT]; /* that the run has put there or seen there, or UNKNOWN */
    ValueId results[BUDGET];
    ValueTag tags[VALUE_COUNT];
} ValueTrace;

static uint8_t operand_byte(const Instruction *instruction, const Step *step, int index) {
    return instruction->opcode == OP_INT ? step->given[index - 1] : step->values[index];
}

/* A byte that the run did not put there is the user's, of which nothing is known. */
static void read_operands(ValueTrace *trace, Step *step, const Instruction *instruction) {
    for (int i = 0; i < MAX_OPERANDS; i++) {
        StepOperand *const operand = &step->operands[i];
        const int cell = operand->cell;
        if (cell == NO_CELL) {
            operand->tag.is_negative =
                trace->run->program->positions[step->pc].is_negative[i] && step->values[i] > INT8_MAX;
            continue;
        }
        if (trace->bytes[cell] != UNKNOWN && trace->bytes[cell] != operand_byte(instruction, step, i)) {
            trace->writers[cell] = NO_STEP;
            trace->ids[cell] = NO_VALUE;
        }
        trace->bytes[cell] = operand_byte(instruction, step, i);
        operand->writer = trace->writers[cell];
        operand->id = trace->ids[cell];
        if (operand->id != NO_VALUE)
            operand->tag = trace->tags[operand->id];
    }
}

/* Plain assembly has no minus, so there `mul 255` negates. A direction that is reversed by `xor 2` is still
 * one. */
static ValueTag result_tag(const Instruction *instruction, const Step *step) {
    const Opcode opcode = instruction->opcode;
    const ValueTag first = step->operands[0].tag;
    const ValueTag second = step->operands[1].tag;
    const bool is_constant = step->operands[1].cell == NO_CELL;
    if (opcode == OP_MOV)
        return second;
    if (opcode == OP_XOR && is_constant && step->values[1] == 2 && first.meaning == MEANS_DIRECTION)
        return first;
    if (!can_wrap(instruction))
        return (ValueTag){0};
    const bool negates = opcode == OP_MUL && is_constant && step->values[1] == UINT8_MAX;
    const int exact = isa_compute(opcode, signed_value(step->values[0], first),
                                  negates ? -1 : signed_value(step->values[1], second));
    return (ValueTag){.is_negative = exact < 0 && exact >= INT8_MIN};
}

static void note_write(ValueTrace *trace, int step, int cell, ValueId id) {
    trace->writers[cell] = (int16_t)step;
    trace->ids[cell] = id;
    trace->bytes[cell] = (int16_t)written_to(trace->run, step, cell);
}

static bool has_words(Meaning meaning) {
    return meaning == MEANS_DIRECTION || meaning == MEANS_VITALITY || meaning == MEANS_SQUARE;
}

static void trace_interrupt(ValueTrace *trace, int index, int number) {
    const Step *const step = &trace->run->steps[index];
    const ValueId asked = step->operands[1].id;
    if (number == INT_REQUEST && asked != NO_VALUE && !trace->tags[asked].meaning &&
        step->given[CELL_A] < DIRECTION_COUNT)
        trace->tags[asked].meaning = MEANS_DIRECTION;
    for (int cell = CELL_A; cell <= CELL_B; cell++) {
        const ValueId id = (ValueId)(2 * index + cell);
        if (written_to(trace->run, index, cell) < 0)
            continue;
        note_write(trace, index, cell, id);
        if (has_words(interrupts[number].out[cell]))
            trace->tags[id].meaning = (uint8_t)interrupts[number].out[cell];
    }
}

static void trace_step(ValueTrace *trace, int index) {
    Step *const step = &trace->run->steps[index];
    const Instruction *const instruction = step_instruction(trace->run, index);
    trace->results[index] = (ValueId)(2 * index);
    read_operands(trace, step, instruction);
    if (instruction->opcode == OP_INT) {
        trace_interrupt(trace, index, instruction->operands[0].value);
    } else if (step->cell != NO_CELL) {
        if (instruction->opcode == OP_MOV && step->operands[1].id != NO_VALUE)
            trace->results[index] = step->operands[1].id;
        trace->tags[trace->results[index]] = result_tag(instruction, step);
        note_write(trace, index, step->cell, trace->results[index]);
    }
}

void trace_values(Recording *run) {
    ValueTrace *const trace = xcalloc(1, sizeof *trace);
    trace->run = run;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        trace->writers[cell] = NO_STEP;
        trace->ids[cell] = (ValueId)(OLD_VALUES + cell);
        trace->bytes[cell] = UNKNOWN;
    }
    for (int index = 0; index < run->count; index++)
        trace_step(trace, index);
    for (int index = 0; index < run->count; index++) {
        Step *const step = &run->steps[index];
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (step->operands[i].id != NO_VALUE)
                step->operands[i].tag = trace->tags[step->operands[i].id];
        step->result_tags[0] = trace->tags[trace->results[index]];
        step->result_tags[1] = trace->tags[2 * index + 1];
    }
    memcpy(run->old_tags, trace->tags + OLD_VALUES, sizeof run->old_tags);
    free(trace);
}

ValueTag cell_tag(const Recording *run, int step, int cell, uint8_t value) {
    while (step-- > 0) {
        const int written = written_to(run, step, cell);
        const bool is_second = cell == CELL_B && step_instruction(run, step)->opcode == OP_INT;
        if (written >= 0)
            return written == value ? run->steps[step].result_tags[is_second] : (ValueTag){0};
    }
    return run->old_tags[cell];
}
