/* Savings in moves and arithmetic. */
#include "asm/saving_search.h"
#include "asm/source_map.h"

static bool is_dead_after(const SavingSearch *search, int pc, Operand operand) {
    const int cell = operand_cell(operand, NULL);
    return cell != NO_CELL && !set_has(&search->map.facts[pc].live_out, cell);
}

/* Whether the operand's value depends on the register. */
static bool involves(Operand operand, Operand reg) {
    return (operand.kind == OPERAND_REGISTER || operand.kind == OPERAND_INDIRECT) &&
           operand.value == reg.value;
}

static bool is_copy_to_register(const SavingSearch *search, int pc) {
    const Instruction *const copy = &search->wide->code[pc];
    return is_written(search, pc) && copy->opcode == OP_MOV && copy->operands[0].kind == OPERAND_REGISTER &&
           copy->operands[1].kind != OPERAND_PC;
}

static void propose_for_dead_store(SavingSearch *search, int pc) {
    const Instruction *const instruction = &search->wide->code[pc];
    if (is_written(search, pc) && computes(instruction) && !may_fault(instruction) &&
        is_dead_after(search, pc, instruction->operands[0]))
        propose(search, pc, pc, 1, "nothing reads this value of %s; delete the line, unless a use is missing",
                operand_phrase(search, pc, 0));
}

static bool is_only_test(const WideCode *wide, int pc) {
    for (int other = 0; other < wide->length; other++)
        if (other != pc && wide->positions[other].statement == wide->positions[pc].statement &&
            wide->positions[other].form == FORM_TEST)
            return false;
    return wide->positions[pc].form == FORM_TEST && has_written_sides(&wide->positions[pc]);
}

/* `mov a, x` and then `add y, a`, where nothing else reads that a. Any operand may be memory. */
static void propose_for_copy(SavingSearch *search, int pc) {
    const WideCode *const wide = search->wide;
    const Operand *const copied = wide->code[pc].operands;
    if (!is_copy_to_register(search, pc) || !is_straight(search, pc, pc + 1) ||
        !is_dead_after(search, pc + 1, copied[0]))
        return;
    const Instruction *const user = &wide->code[pc + 1];
    if (writes_pc(user) ||
        !(is_written(search, pc + 1) || (is_only_test(wide, pc + 1) && copied[1].kind != OPERAND_CONSTANT)))
        return;
    int uses = 0;
    int used = 0;
    for (int i = 0; i < opcodes[user->opcode].operand_count; i++)
        if (involves(user->operands[i], copied[0])) {
            uses++;
            used = i;
        }
    if (uses == 1 && user->operands[used].kind == OPERAND_REGISTER &&
        opcodes[user->opcode].roles[used] == ROLE_READ)
        propose(search, pc, pc + 1, 1, "delete this, and write %s for %s on %s",
                operand_phrase(search, pc, 1), operand_phrase(search, pc + 1, used),
                lines_phrase(search, pc + 1, pc + 1));
}

/* `mov a, x`, `add a, y` and `mov x, a`. */
static void propose_for_round_trip(SavingSearch *search, int pc) {
    if (!is_copy_to_register(search, pc) || !is_straight(search, pc, pc + 2) || !is_written(search, pc + 1) ||
        !is_written(search, pc + 2))
        return;
    const Instruction *const code = &search->wide->code[pc];
    const Operand reg = code[0].operands[0];
    const Operand home = code[0].operands[1];
    const bool has_source = opcodes[code[1].opcode].operand_count == 2;
    if (computes(&code[1]) && !may_fault(&code[1]) && same_operand(code[1].operands[0], reg) &&
        !(has_source && involves(code[1].operands[1], reg)) && code[2].opcode == OP_MOV &&
        same_operand(code[2].operands[0], home) && same_operand(code[2].operands[1], reg) &&
        !involves(home, reg) && is_dead_after(search, pc + 2, reg))
        propose(search, pc, pc + 2, 2, "replace %s with '%s %s%s%s'", lines_phrase(search, pc, pc + 2),
                opcodes[code[1].opcode].name, operand_phrase(search, pc, 1), has_source ? ", " : "",
                has_source ? operand_phrase(search, pc + 1, 1) : "");
}

/* Returns whether the instruction adds a plain number, and adds that to the total. A named constant may be
 * tuned, so it stays. */
static bool adds_number(SavingSearch *search, int pc, int *total) {
    int64_t number = 0;
    const Instruction *const instruction = &search->wide->code[pc];
    const bool has_source = opcodes[instruction->opcode].operand_count == 2;
    if (!is_written(search, pc) || !opcode_sums(instruction->opcode) ||
        (has_source && !parse_number(operand_phrase(search, pc, 1), INT8_MIN, UINT8_MAX, &number)))
        return false;
    *total = isa_compute(instruction->opcode, *total, instruction->operands[1].value);
    return true;
}

static void propose_for_sums(SavingSearch *search, int pc) {
    const Instruction *const code = search->wide->code;
    int total = 0;
    int last = pc - 1;
    while (is_straight(search, pc, last + 1) &&
           same_operand(code[last + 1].operands[0], code[pc].operands[0]) &&
           adds_number(search, last + 1, &total))
        last++;
    if (last > pc && (uint8_t)total == 0)
        propose(search, pc, last, last - pc + 1, "these additions cancel out; delete %s",
                lines_phrase(search, pc, last));
    else if (last > pc)
        propose(search, pc, last, last - pc, "replace %s with 'add %s, %d'", lines_phrase(search, pc, last),
                operand_phrase(search, pc, 0), (int8_t)total);
}

void propose_for_cells(SavingSearch *search, int pc) {
    propose_for_dead_store(search, pc);
    propose_for_copy(search, pc);
    propose_for_round_trip(search, pc);
    propose_for_sums(search, pc);
}
