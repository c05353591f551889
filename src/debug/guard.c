#include "debug/guard.h"

#include "debug/effect.h"

/* One stop's reason to trap one instruction. */
typedef struct {
    const Stop *stop;
    const Expr *test; /* a part of its condition that must hold, or null */
    Set cells;        /* all that its firing depends on, if it can be guarded */
    bool guarded;
} Trigger;

static bool fits_guard(const Uses *uses, const Set *cells) {
    Set all = uses->cells;
    set_join(&all, cells);
    return !uses->world && !uses->any_memory && set_size(&all) <= 2;
}

static bool uses_only(const Uses *uses, const Set *cells) {
    Set all = *cells;
    return !uses->world && !uses->any_memory && !set_join(&all, &uses->cells);
}

const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *),
                           const Set *cells) {
    if (!condition || suits(&condition->uses, cells))
        return condition;
    if (condition->kind != NODE_AND)
        return NULL;
    const Expr *const left = necessary_part(condition->parts[0], suits, cells);
    return left ? left : necessary_part(condition->parts[1], suits, cells);
}

static void add_operand(Set *cells, Operand operand) {
    if (operand_cell(operand, NULL) != NO_CELL)
        set_add(cells, operand_cell(operand, NULL));
}

/* An indirect write matters only if it lands on the cell, and a direct one only if it changes it. */
static void plan_watch(Trigger *trigger, const Instruction *instruction) {
    const Operand *const operands = instruction->operands;
    if (trigger->stop->watched->kind != NODE_CELL || instruction->opcode > OP_XOR)
        return;
    if (operands[0].kind == OPERAND_INDIRECT) {
        trigger->cells = set_of(operands[0].value);
        trigger->guarded = true;
    } else if (operands[1].kind != OPERAND_INDIRECT) {
        add_operand(&trigger->cells, operands[0]);
        trigger->test = necessary_part(trigger->stop->condition, uses_only, &trigger->cells);
        if (opcodes[instruction->opcode].operand_count == 2)
            add_operand(&trigger->cells, operands[1]);
        trigger->guarded = true;
    }
}

static Trigger plan_trigger(const Stop *stop, const Instruction *instruction, int pc) {
    Trigger trigger = {.stop = stop};
    if (stop->kind == STOP_WATCH) {
        plan_watch(&trigger, instruction);
    } else if (stops_before(stop, instruction, pc)) {
        trigger.test = necessary_part(stop->condition, fits_guard, &trigger.cells);
        trigger.guarded = trigger.test;
        if (trigger.test)
            trigger.cells = trigger.test->uses.cells;
    }
    return trigger;
}

static bool may_hold(const Expr *test, const uint8_t *cells) {
    Evaluation evaluation = {.cells = cells};
    return !test || expr_value(test, &evaluation) || evaluation.error;
}

static bool may_fire(const Trigger *trigger, const Instruction *instruction, int pc, uint8_t *cells) {
    if (trigger->stop->kind != STOP_WATCH)
        return may_hold(trigger->test, cells);
    const int cell = (int)trigger->stop->watched->value;
    if (instruction->operands[0].kind == OPERAND_INDIRECT)
        return operand_cell(instruction->operands[0], cells) == cell;
    const uint8_t old = cells[cell];
    cells[cell] = (uint8_t)unwrapped_result(instruction, pc, cells);
    const bool fires = cells[cell] != old && may_hold(trigger->test, cells);
    cells[cell] = old;
    return fires;
}

/* Tries every value of the cells. Returns whether the trap can spring at all. */
static bool tabulate(Guard *guard, const Trigger *trigger, const Instruction *instruction, int pc) {
    uint8_t cells[CELL_CONSTANTS + 1] = {0};
    const int counts[2] = {guard->cells[0] == CELL_CONSTANTS ? 1 : 256,
                           guard->cells[1] == CELL_CONSTANTS ? 1 : 256};
    bool ever = false;
    for (int second = 0; second < counts[1]; second++)
        for (int first = 0; first < counts[0]; first++) {
            cells[guard->cells[1]] = (uint8_t)second;
            cells[guard->cells[0]] = (uint8_t)first;
            guard->springs[second][first] |= may_fire(trigger, instruction, pc, cells);
            ever |= guard->springs[second][first];
        }
    return ever;
}

Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 bool *springs) {
    Set cells = {{0}};
    *springs = true;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        set_join(&cells, &trigger.cells);
        if (!trigger.guarded || set_size(&cells) > 2)
            return NULL;
    }
    Guard *const guard = xcalloc(1, sizeof *guard);
    guard->cells[0] = (uint16_t)MIN(set_next(&cells, 0), CELL_CONSTANTS);
    guard->cells[1] = (uint16_t)MIN(set_next(&cells, guard->cells[0] + 1), CELL_CONSTANTS);
    *springs = false;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        *springs |= tabulate(guard, &trigger, instruction, pc);
    }
    return guard;
}
