#include "stops/asserts.h"

bool asserts_are_caught(const Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++)
        if (stop_catches(stops->list.items[i], EVENT_ASSERT))
            return true;
    return false;
}

bool asserts_are_active(const Stops *stops, const Setup *setup) {
    bool active = !stops->ignores_asserts && !asserts_are_caught(stops);
    for (size_t i = 0; i < stops->list.count; i++)
        active |= stop_catches(stops->list.items[i], EVENT_ASSERT) && stop_is_live(stops->list.items[i]);
    for (int i = 0; active && i < setup->program_count; i++)
        if (setup->programs[i]->asserts.count)
            return true;
    return false;
}

Stop *assert_stop(const Setup *setup, int program, const SourceAssert *assert) {
    Stop *const stop = xcalloc(1, sizeof *stop);
    Text unused = {0}; /* there can be no error: the assembler has checked the text */
    *stop = (Stop){.spec = stop_spec(STOP_BREAK, program), .enabled = true, .assert = assert};
    stop->condition = expr_negate(checked(expr_parse_all(
        assert->closed, (ExprContext){.scope = global_scope(setup->programs[program]), .was_accepted = true},
        &unused)));
    if (assert->always || assert->at_start)
        stop->addresses = set_of(assert->address);
    return stop;
}

bool assert_is_before(const Stop *stop, const Cpu *cpu) {
    return set_has(&stop->addresses, cpu->pc) && (stop->assert->always || cpu->steps == 0);
}

bool assert_follows(const SourceAssert *assert, int pc) {
    return !assert->always && (set_has(&assert->jumps, pc) || (assert->falls &&pc + 1 == assert->address));
}

/* A branch may go to the next address either way, so where it went does not tell whether it jumped. */
bool assert_was_passed(const SourceAssert *assert, const Instruction *instruction, int pc, const Cpu *cpu) {
    if (!assert_follows(assert, pc) || cpu->pc != (uint8_t)assert->address || cpu->end == RUN_DIVIDED_BY_ZERO)
        return false;
    const Operand *const operands = instruction->operands;
    const bool jumped = is_branch(instruction)
                            ? isa_compare(instruction->opcode, operand_value(operands[1], pc, cpu->cells),
                                          operand_value(operands[2], pc, cpu->cells))
                            : writes_pc(instruction);
    return jumped && constant_target(instruction) != pc ? set_has(&assert->jumps, pc) : assert->falls;
}
