/* Follows each value of a recorded run from the step that made it to the steps that read it, and finds what
 * kind of value it is. */
#pragma once

#include "timeline/recording.h"

/* Fills in the writers, ids and tags of the steps. */
void trace_values(Recording *run);
/* The tag of what a cell holds just before that step, which may be the run's count. The user may have changed
 * the cell, so the caller gives its byte. */
ValueTag cell_tag(const Recording *run, int step, int cell, uint8_t value);

/* The byte that a step wrote to a cell, or -1 if it did not write that cell. */
static inline int written_to(const Recording *run, int step, int cell) {
    const Step *const here = &run->steps[step];
    const Instruction *const instruction = step_instruction(run, step);
    if (here->cell == NO_CELL)
        return -1;
    if (instruction->opcode == OP_INT)
        return cell <= CELL_B && interrupts[instruction->operands[0].value].out[cell] ? here->answers[cell]
                                                                                      : -1;
    return here->cell == cell ? here->result : -1;
}

/* The step that made a value, or NO_STEP if an earlier run did. */
static inline int maker_of(ValueId id) {
    return id == NO_VALUE || id >= OLD_VALUES ? NO_STEP : id / 2;
}

static inline int signed_value(int byte, ValueTag tag) {
    return tag.is_negative ? byte - 256 : byte;
}
