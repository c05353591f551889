#include "analysis/shadow.h"

#include "asm/source_map.h"

/* No maze that people play on is as wide as this, so comparing a difference with it is a test of its sign. */
enum { LEAST_SIGN_TEST = 100, LOOK_AHEAD = 3 };

#define NO_MISUSE ((Occurrence){NO_CHECK})

typedef struct {
    ValueKind *cell; /* null for a constant */
    ValueKind kind;
    int value;
} TracedOperand;

static TracedOperand side_of(Shadow *shadow, Operand operand, const Cpu *cpu) {
    const int cell = operand_cell(operand, cpu->cells);
    if (cell == NO_CELL)
        return (TracedOperand){.value = operand.kind == OPERAND_PC ? cpu->pc : operand.value};
    return (TracedOperand){&shadow->cells[cell], shadow->cells[cell], cpu->cells[cell]};
}

static ValueKind difference(int exact, int pc) {
    return (ValueKind){MEANS_DIFFERENCE, .wrapped_at = (uint8_t)pc, .exact = (int16_t)exact,
                       .distance = (int16_t)abs(exact)};
}

static ValueKind half_negated(ValueKind kind, int pc) {
    kind = difference(-kind.exact - 1, pc);
    kind.half_negated = true;
    return kind;
}

/* Any other sum with a number is an offset or a scale, after which wrapping round may be meant. */
static ValueKind difference_with_number(Opcode opcode, ValueKind kind, int number, int pc) {
    if (opcode == OP_XOR && number == 255)
        return half_negated(kind, pc);
    if (opcode == OP_MUL && number == 255)
        return difference(-kind.exact, pc);
    if (opcode == OP_ADD && number == 1 && kind.half_negated)
        return difference(kind.exact + 1, pc);
    return (ValueKind){0};
}

static ValueKind number_with_difference(Opcode opcode, int number, ValueKind kind, int pc) {
    if (opcode == OP_SUB && (number == 0 || number == 255))
        return number ? half_negated(kind, pc) : difference(-kind.exact, pc);
    return opcode == OP_ADD && number == 0 ? kind : (ValueKind){0};
}

static ValueKind sum_of_differences(ValueKind left, ValueKind right) {
    if (left.distance + right.distance > 2 * MAX_SIDE || left.half_negated || right.half_negated)
        return (ValueKind){0};
    const bool left_is_wrapped = left.exact != left.distance;
    return (ValueKind){MEANS_DIFFERENCE,
                       left_is_wrapped ? left.settled : right.settled && right.exact != right.distance,
                       false,
                       left_is_wrapped ? left.wrapped_at : right.wrapped_at,
                       (int16_t)(left.exact + right.exact),
                       (int16_t)(left.distance + right.distance)};
}

/* A coordinate that is stepped, or scaled down, is still one. */
static ValueKind result_of(Opcode opcode, TracedOperand left, TracedOperand right, int pc) {
    const Meaning first = left.kind.meaning;
    const Meaning second = right.kind.meaning;
    const bool is_offset = second == MEANS_NOTHING || second == MEANS_DIFFERENCE;
    if (is_coordinate(first) && second == first)
        return opcode == OP_SUB ? difference(left.value - right.value, pc) : (ValueKind){0};
    if (is_coordinate(first))
        return (ValueKind){(opcode_sums(opcode) && is_offset) || (opcode == OP_DIV && !second)
                               ? (uint8_t)first
                               : MEANS_NOTHING};
    if (is_coordinate(second))
        return (ValueKind){opcode == OP_ADD && first == MEANS_DIFFERENCE ? (uint8_t)second : MEANS_NOTHING};
    if (first == MEANS_DIFFERENCE && second == MEANS_DIFFERENCE)
        return opcode == OP_ADD ? sum_of_differences(left.kind, right.kind) : (ValueKind){0};
    if (first == MEANS_DIFFERENCE && !second)
        return difference_with_number(opcode, left.kind, right.value, pc);
    return !first && second == MEANS_DIFFERENCE ? number_with_difference(opcode, left.value, right.kind, pc)
                                                : (ValueKind){0};
}

static bool mixes_axes(TracedOperand left, TracedOperand right) {
    return is_coordinate(left.kind.meaning) && is_coordinate(right.kind.meaning) &&
           left.kind.meaning != right.kind.meaning;
}

static Occurrence compute(Shadow *shadow, const Instruction *instruction, const Cpu *cpu) {
    const Opcode opcode = instruction->opcode;
    const bool steps = opcode == OP_INC || opcode == OP_DEC;
    const TracedOperand left = side_of(shadow, instruction->operands[0], cpu);
    const TracedOperand right =
        steps ? (TracedOperand){.value = 1} : side_of(shadow, instruction->operands[1], cpu);
    if (!left.cell)
        return NO_MISUSE;
    *left.cell =
        opcode == OP_MOV ? right.kind : result_of(opcode == OP_INC ? OP_ADD : opcode, left, right, cpu->pc);
    if (opcode == OP_SUB && mixes_axes(left, right))
        return (Occurrence){EVENT_MIXED_AXES, cpu->pc, cpu->pc, {left.kind.meaning, right.kind.meaning}};
    return NO_MISUSE;
}

static bool tests_sign(const Instruction *instruction, int side) {
    const Operand other = instruction->operands[2 - side];
    return is_branch(instruction) && other.kind == OPERAND_CONSTANT && other.value >= LEAST_SIGN_TEST;
}

/* A test that fails for a negative difference is no misuse, if the other sign is tried next. */
static bool tries_other_sign(const Program *program, int pc, Operand operand) {
    for (int next = pc; next < MIN(pc + LOOK_AHEAD, program->length); next++) {
        const Instruction *const instruction = &program->code[next];
        const Operand *const operands = instruction->operands;
        const bool negates = (instruction->opcode == OP_MUL || instruction->opcode == OP_XOR) &&
                             same_operand(operands[1], (Operand){OPERAND_CONSTANT, 255});
        if ((negates && same_operand(operands[0], operand)) ||
            (tests_sign(instruction, 0) && same_operand(operands[1], operand)))
            return true;
    }
    return false;
}

static int as_distance(TracedOperand side) {
    return side.kind.meaning == MEANS_DIFFERENCE ? side.kind.distance : side.value;
}

/* Of `<` or `>`, where this side is a difference. */
static Occurrence compare_difference(const Program *program, int pc, const TracedOperand sides[2], int side) {
    const Instruction *const branch = &program->code[pc];
    const ValueKind kind = sides[side].kind;
    if (tests_sign(branch, side)) {
        sides[side].cell->settled = true;
        const bool misread = (kind.exact > 127 || kind.exact < -128) && abs(kind.exact) == kind.distance &&
                             abs(sides[1 - side].value - 128) <= 1;
        return misread ? (Occurrence){CHECK_FAR_AWAY, pc, pc, .value = kind.exact} : NO_MISUSE;
    }
    const bool taken = isa_compare(branch->opcode, sides[0].value, sides[1].value);
    const bool is_wrapped = kind.exact != kind.distance && !kind.settled && !kind.half_negated;
    if (tries_other_sign(program, taken ? branch->operands[0].value : pc + 1, branch->operands[1 + side])) {
        *sides[side].cell = (ValueKind){0};
        return NO_MISUSE;
    }
    if (!is_wrapped || kind.distance > 127 || as_distance(sides[1 - side]) > 127 ||
        taken == isa_compare(branch->opcode, as_distance(sides[0]), as_distance(sides[1])))
        return NO_MISUSE;
    return (Occurrence){EVENT_WRAPPED_COMPARE, kind.wrapped_at, pc, .value = kind.exact};
}

static bool have_nothing_in_common(ValueKind left, ValueKind right) {
    return !left.settled && !right.settled && !meaning_suits(left.meaning, right.meaning) &&
           !meaning_suits(right.meaning, left.meaning);
}

static Occurrence compare(Shadow *shadow, const Program *program, const Cpu *cpu) {
    const Instruction *const branch = &program->code[cpu->pc];
    const TracedOperand sides[] = {side_of(shadow, branch->operands[1], cpu),
                                   side_of(shadow, branch->operands[2], cpu)};
    if (mixes_axes(sides[0], sides[1]) || have_nothing_in_common(sides[0].kind, sides[1].kind))
        return (Occurrence){mixes_axes(sides[0], sides[1]) ? EVENT_MIXED_AXES : EVENT_WRONG_KIND,
                            cpu->pc,
                            cpu->pc,
                            {sides[0].kind.meaning, sides[1].kind.meaning}};
    for (int side = 0; side < 2; side++) {
        if (!sides[side].cell)
            continue;
        const Occurrence misuse = sides[side].kind.meaning == MEANS_DIFFERENCE && branch->opcode != OP_JEQ
                                      ? compare_difference(program, cpu->pc, sides, side)
                                      : NO_MISUSE;
        if (misuse.check != NO_CHECK)
            return misuse;
        if (!sides[1 - side].kind.meaning && sides[0].value == sides[1].value)
            sides[side].cell->settled = true;
    }
    return NO_MISUSE;
}

static Occurrence interrupt(Shadow *shadow, const Program *program, const Cpu *cpu, const View *view) {
    const int number = program->code[cpu->pc].operands[0].value;
    const InterruptInfo *const info = &interrupts[number];
    Occurrence misuse = NO_MISUSE;
    for (int cell = CELL_B; cell >= CELL_A; cell--) {
        const ValueKind given = shadow->cells[cell];
        const Meaning wanted = info->in[cell];
        if (wanted && !meaning_suits(given.meaning, wanted) && (is_coordinate(wanted) || !given.settled))
            misuse = (Occurrence){EVENT_WRONG_KIND, cpu->pc, cpu->pc, {given.meaning, wanted}, cell};
    }
    const bool answers = info->in[CELL_A] == MEANS_GHOST ? cpu->cells[CELL_A] < view->ghost_count
                                                         : number != INT_LAMBDAMAN || view->has_lambdaman;
    for (int cell = CELL_A; cell <= CELL_B && answers; cell++)
        if (info->out[cell])
            shadow->cells[cell] = (ValueKind){(uint8_t)info->out[cell]};
    return misuse;
}

Occurrence shadow_step(Shadow *shadow, const Program *program, const Cpu *cpu, const View *view) {
    const Instruction *const instruction = &program->code[cpu->pc];
    if (instruction->opcode == OP_INT)
        return interrupt(shadow, program, cpu, view);
    if (is_branch(instruction))
        return compare(shadow, program, cpu);
    return computes(instruction) ? compute(shadow, instruction, cpu) : NO_MISUSE;
}

void format_misuse(Text *out, const Program *program, Occurrence misuse) {
    const Instruction *const instruction = &program->code[misuse.used_at];
    const char *const first = meaning_names[misuse.kinds[0]];
    const char *const second = meaning_names[misuse.kinds[1]];
    if (misuse.check == EVENT_WRAPPED_COMPARE)
        text_printf(out,
                    "a difference of coordinates goes below 0 here and wraps round, and line %s then takes "
                    "it for a distance",
                    program_line_name(program, misuse.used_at).text);
    else if (instruction->opcode == OP_INT)
        text_printf(out, "int %d wants %s in %c, but gets %s", instruction->operands[0].value, second,
                    'a' + misuse.value, first);
    else if (is_branch(instruction))
        text_printf(out, "this compares %s with %s", first, second);
    else
        text_printf(out, "this starts from %s, and subtracts %s", first, second);
}
