/* A value's kind comes from the interrupt that gave it: an x, a y, a direction and so on. Kinds follow moves
 * and simple arithmetic, and x - x or y - y is a difference. Any other result is a plain number, which suits
 * every use, so code that this cannot follow gets no warning.
 *
 * There are four misuses:
 *   wrong-kind        an interrupt is given, or a branch compares, kinds that do not fit
 *   mixed-axes        an x is compared with, or subtracted from, a y
 *   wrapped-compare   a negative difference, or a square beyond 255, is compared as if it were a distance
 *   far-away          the sign of a difference beyond a signed byte is tested, and so misread
 *
 * For example, with x coordinates 3 in a and 5 in b:
 *
 *     sub a, b          ; a is 254, with an exact value of -2 and a distance of 2
 *     jlt near, a, 4    ; not taken, though it would be for the distance: a wrapped-compare
 *
 * There is no warning if the program tests the sign first, as in `jgt negative, a, 127`, or deals with the
 * other sign straight afterwards. */
#include "analysis/shadow.h"

#include "asm/source_map.h"

/* No usual maze is as wide as this, so comparing a difference with such a constant is a test of its sign. */
enum { LEAST_SIGN_TEST = 100 };
enum { LOOK_AHEAD = 3 }; /* the instructions after a branch in which the other sign may be dealt with */

#define NO_MISUSE ((Occurrence){.check = NO_CHECK})
#define PLAIN_KIND ((ValueKind){.meaning = MEANS_NOTHING})

typedef struct {
    ValueKind *cell; /* null for a constant */
    ValueKind kind;
    int value;
} TracedOperand;

static TracedOperand trace_operand(Shadow *shadow, Operand operand, const Cpu *cpu) {
    const int cell = operand_cell(operand, cpu->cells);
    if (cell == NO_CELL)
        return (TracedOperand){.kind.is_literal = true,
                               .value = operand.kind == OPERAND_PC ? cpu->pc : operand.value};
    return (TracedOperand){&shadow->cells[cell], shadow->cells[cell], cpu->cells[cell]};
}

static ValueKind difference(int exact, int pc) {
    return (ValueKind){.meaning = MEANS_DIFFERENCE,
                       .wrapped_at = (uint8_t)pc,
                       .exact = (int16_t)exact,
                       .distance = (int16_t)abs(exact)};
}

static ValueKind half_negated(ValueKind kind, int pc) {
    kind = difference(-kind.exact - 1, pc);
    kind.half_negated = true;
    return kind;
}

/* Follows the ways to negate a difference: `mul 255`, and `xor 255` then `add 1`. Any other arithmetic with a
 * number is an offset or a scale, after which wrapping round may be meant. */
static ValueKind difference_with_number(Opcode opcode, ValueKind kind, int number, int pc) {
    if (opcode == OP_XOR && number == 255)
        return half_negated(kind, pc);
    if (opcode == OP_MUL && number == 255)
        return difference(-kind.exact, pc);
    if (opcode == OP_ADD && number == 1 && kind.half_negated)
        return difference(kind.exact + 1, pc);
    return PLAIN_KIND;
}

/* Likewise 0 - d, 255 - d, and 0 + d, which begins a sum. */
static ValueKind number_with_difference(Opcode opcode, int number, ValueKind kind, int pc) {
    if (opcode == OP_SUB && number == 0)
        return difference(-kind.exact, pc);
    if (opcode == OP_SUB && number == 255)
        return half_negated(kind, pc);
    return opcode == OP_ADD && number == 0 ? kind : PLAIN_KIND;
}

static bool has_negative_term(ValueKind kind) {
    return kind.exact != kind.distance;
}

/* Such as dx + dy. The first negative term is the one to blame, and the one whose sign must have been tested.
 */
static ValueKind sum_of_differences(ValueKind left, ValueKind right) {
    if (left.distance + right.distance > 2 * MAX_SIDE || left.half_negated || right.half_negated)
        return PLAIN_KIND;
    const ValueKind blamed = has_negative_term(left) ? left : right;
    return (ValueKind){.meaning = MEANS_DIFFERENCE,
                       .is_tested = blamed.is_tested && has_negative_term(blamed),
                       .wrapped_at = blamed.wrapped_at,
                       .exact = (int16_t)(left.exact + right.exact),
                       .distance = (int16_t)(left.distance + right.distance)};
}

static ValueKind square(int exact, int pc) {
    return (ValueKind){.is_square = true, .wrapped_at = (uint8_t)pc, .exact = (int16_t)MIN(exact, INT16_MAX)};
}

/* The first instruction to overflow is the one to blame. */
static ValueKind sum_of_squares(ValueKind left, ValueKind right, int pc) {
    const ValueKind larger = left.exact > UINT8_MAX ? left : right;
    return square(left.exact + right.exact, larger.exact > UINT8_MAX ? larger.wrapped_at : pc);
}

/* A coordinate plus an offset, or divided by a number, is still a coordinate. */
static ValueKind result_of(Opcode opcode, TracedOperand left, TracedOperand right, int pc) {
    const Meaning first = left.kind.meaning;
    const Meaning second = right.kind.meaning;
    const bool is_offset = second == MEANS_NOTHING || second == MEANS_DIFFERENCE;
    if (left.kind.is_square || right.kind.is_square)
        return opcode == OP_ADD && left.kind.is_square && right.kind.is_square
                   ? sum_of_squares(left.kind, right.kind, pc)
                   : PLAIN_KIND;
    if (opcode == OP_MUL && first == MEANS_DIFFERENCE && second == first && left.value == right.value)
        return square(left.kind.exact * left.kind.exact, pc);
    if (is_coordinate(first) && second == first) {
        ValueKind kind = difference(left.value - right.value, pc);
        kind.minuend = (uint8_t)left.value;
        return opcode == OP_SUB ? kind : PLAIN_KIND;
    }
    if (is_coordinate(first) && ((opcode_sums(opcode) && is_offset) || (opcode == OP_DIV && !second)))
        return (ValueKind){.meaning = (uint8_t)first};
    if (first == MEANS_DIFFERENCE && is_coordinate(second) && opcode == OP_ADD)
        return (ValueKind){.meaning = (uint8_t)second};
    if (first == MEANS_DIFFERENCE && second == MEANS_DIFFERENCE)
        return opcode == OP_ADD ? sum_of_differences(left.kind, right.kind) : PLAIN_KIND;
    if (first == MEANS_DIFFERENCE && !second)
        return difference_with_number(opcode, left.kind, right.value, pc);
    if (!first && second == MEANS_DIFFERENCE)
        return number_with_difference(opcode, left.value, right.kind, pc);
    return PLAIN_KIND;
}

static bool mixes_axes(TracedOperand left, TracedOperand right) {
    return is_coordinate(left.kind.meaning) && is_coordinate(right.kind.meaning) &&
           left.kind.meaning != right.kind.meaning;
}

static Occurrence mismatch(EventId event, int pc, Meaning first, Meaning second) {
    return (Occurrence){.check = (int)event, .pc = pc, .used_at = pc, .kinds = {first, second}};
}

static Occurrence compute(Shadow *shadow, const Instruction *instruction, const Cpu *cpu) {
    const Opcode opcode = instruction->opcode;
    const bool steps = opcode == OP_INC || opcode == OP_DEC;
    const TracedOperand left = trace_operand(shadow, instruction->operands[0], cpu);
    const TracedOperand right =
        steps ? (TracedOperand){.value = 1} : trace_operand(shadow, instruction->operands[1], cpu);
    if (!left.cell)
        return NO_MISUSE;
    if (opcode == OP_MOV)
        *left.cell = right.cell ? *right.cell : (ValueKind){.is_literal = true};
    else if (!left.kind.meaning && !right.kind.meaning && !left.kind.is_square) /* the usual case */
        *left.cell = PLAIN_KIND;
    else
        *left.cell = result_of(opcode == OP_INC ? OP_ADD : opcode, left, right, cpu->pc);
    if (opcode == OP_SUB && mixes_axes(left, right))
        return mismatch(EVENT_MIXED_AXES, cpu->pc, left.kind.meaning, right.kind.meaning);
    return NO_MISUSE;
}

static bool tests_sign(const Instruction *instruction, int side) {
    const Operand other = instruction->operands[2 - side];
    return is_branch(instruction) && other.kind == OPERAND_CONSTANT && other.value >= LEAST_SIGN_TEST;
}

/* Whether the code from pc on soon negates the operand, or tests its sign. The branch before it then only
 * tried the positive case first. */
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

/* Checks a `<` or `>` whose operand on that side is a difference. A wrapped difference is a misuse only if
 * the branch would go the other way for the true distance. */
static Occurrence compare_difference(const Program *program, int pc, const TracedOperand sides[2], int side) {
    const Instruction *const branch = &program->code[pc];
    const ValueKind kind = sides[side].kind;
    if (tests_sign(branch, side)) {
        sides[side].cell->is_tested = true;
        const bool misread = (kind.exact > 127 || kind.exact < -128) && abs(kind.exact) == kind.distance &&
                             abs(sides[1 - side].value - 128) <= 1;
        if (!misread)
            return NO_MISUSE;
        return (Occurrence){.check = CHECK_FAR_AWAY, .pc = pc, .used_at = pc, .value = kind.exact};
    }
    if (is_coordinate(sides[1 - side].kind.meaning) && sides[1 - side].value == kind.minuend) {
        sides[side].cell->is_tested = true; /* x - y > x is an exact test for a borrow */
        return NO_MISUSE;
    }
    const bool taken = isa_compare(branch->opcode, sides[0].value, sides[1].value);
    const bool is_wrapped = has_negative_term(kind) && !kind.is_tested && !kind.half_negated;
    if (tries_other_sign(program, taken ? branch->operands[0].value : pc + 1, branch->operands[1 + side])) {
        *sides[side].cell = PLAIN_KIND;
        return NO_MISUSE;
    }
    if (!is_wrapped || kind.distance > 127 || as_distance(sides[1 - side]) > 127 ||
        taken == isa_compare(branch->opcode, as_distance(sides[0]), as_distance(sides[1])))
        return NO_MISUSE;
    return (Occurrence){
        .check = EVENT_WRAPPED_COMPARE, .pc = kind.wrapped_at, .used_at = pc, .value = kind.exact};
}

/* A squared distance that has passed 255 is a misuse if the branch would go the other way for its true value.
 * The best so far may begin as 255, which stands for more than any. */
static Occurrence compare_squares(const Instruction *branch, int pc, const TracedOperand sides[2]) {
    int exact[2];
    for (int side = 0; side < 2; side++)
        exact[side] = sides[side].kind.is_square ? sides[side].kind.exact : sides[side].value;
    const ValueKind larger = sides[exact[1] > exact[0]].kind;
    if (branch->opcode == OP_JEQ || exact[0] == UINT8_MAX || exact[1] == UINT8_MAX ||
        isa_compare(branch->opcode, exact[0], exact[1]) ==
            isa_compare(branch->opcode, sides[0].value, sides[1].value))
        return NO_MISUSE;
    return (Occurrence){
        .check = EVENT_WRAPPED_COMPARE, .pc = larger.wrapped_at, .used_at = pc, .value = larger.exact};
}

static bool have_nothing_in_common(ValueKind left, ValueKind right) {
    return !left.is_tested && !right.is_tested && !meaning_suits(left.meaning, right.meaning) &&
           !meaning_suits(right.meaning, left.meaning);
}

static Occurrence compare(Shadow *shadow, const Program *program, const Cpu *cpu) {
    const Instruction *const branch = &program->code[cpu->pc];
    const TracedOperand sides[] = {trace_operand(shadow, branch->operands[1], cpu),
                                   trace_operand(shadow, branch->operands[2], cpu)};
    if (sides[0].kind.is_square || sides[1].kind.is_square)
        return compare_squares(branch, cpu->pc, sides);
    if (!sides[0].kind.meaning && !sides[1].kind.meaning)
        return NO_MISUSE;
    if (mixes_axes(sides[0], sides[1]))
        return mismatch(EVENT_MIXED_AXES, cpu->pc, sides[0].kind.meaning, sides[1].kind.meaning);
    if (have_nothing_in_common(sides[0].kind, sides[1].kind))
        return mismatch(EVENT_WRONG_KIND, cpu->pc, sides[0].kind.meaning, sides[1].kind.meaning);
    for (int side = 0; side < 2; side++) {
        if (!sides[side].cell)
            continue;
        const Occurrence misuse = sides[side].kind.meaning == MEANS_DIFFERENCE && branch->opcode != OP_JEQ
                                      ? compare_difference(program, cpu->pc, sides, side)
                                      : NO_MISUSE;
        if (misuse.check != NO_CHECK)
            return misuse;
        /* A value that has been found equal to a plain number may be reused as that number. */
        if (!sides[1 - side].kind.meaning && sides[0].value == sides[1].value)
            sides[side].cell->is_tested = true;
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
        if (wanted && !meaning_suits(given.meaning, wanted) && (is_coordinate(wanted) || !given.is_tested)) {
            misuse = mismatch(EVENT_WRONG_KIND, cpu->pc, given.meaning, wanted);
            misuse.value = cell;
        }
    }
    const bool answers = info->in[CELL_A] == MEANS_GHOST ? cpu->cells[CELL_A] < view->ghost_count
                                                         : number != INT_LAMBDAMAN || view->has_lambdaman;
    for (int cell = CELL_A; cell <= CELL_B && answers; cell++)
        if (info->out[cell])
            shadow->cells[cell] = (ValueKind){.meaning = (uint8_t)info->out[cell]};
    return misuse;
}

inline Occurrence shadow_step(Shadow *shadow, const Program *program, const Cpu *cpu, const View *view) {
    const Instruction *const instruction = &program->code[cpu->pc];
    if (instruction->opcode == OP_INT)
        return interrupt(shadow, program, cpu, view);
    if (is_branch(instruction))
        return compare(shadow, program, cpu);
    return computes(instruction) ? compute(shadow, instruction, cpu) : NO_MISUSE;
}

__attribute__((flatten)) uint32_t shadow_rehearse(const Program *program, const Code *code, const Cpu *start,
                                                  const View *view) {
    Shadow shadow = {0};
    uint32_t found = 0;
    for (Cpu cpu = *start; cpu.end == RUN_GOING; cpu_step(&cpu, code, view)) {
        const int check = shadow_step(&shadow, program, &cpu, view).check;
        if (check != NO_CHECK && check < EVENT_COUNT)
            found |= 1U << check;
    }
    return found;
}

void format_misuse(Text *out, const Program *program, Occurrence misuse) {
    const Instruction *const instruction = &program->code[misuse.used_at];
    const char *const first = meaning_names[misuse.kinds[0]];
    const char *const second = meaning_names[misuse.kinds[1]];
    if (misuse.check == EVENT_WRAPPED_COMPARE && misuse.value > UINT8_MAX)
        text_printf(out,
                    "a squared distance passes 255 here and wraps round, as it can from 12 squares off, and "
                    "line %s then compares it",
                    program_line_name(program, misuse.used_at).text);
    else if (misuse.check == EVENT_WRAPPED_COMPARE)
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
