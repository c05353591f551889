/* Evaluating a condition costs as much as a dozen instructions, and a breakpoint in a loop may be passed
 * millions of times. So the condition is evaluated beforehand, for every value of the cells that it reads,
 * and the interpreter only looks the answer up. For example,
 *
 *     break loop if a > b && $tick > 900
 *
 * gets a table of 256 by 256 for `a > b`.
 *
 * Each stop that traps the instruction has a trigger: something that must hold for the stop to fire there,
 * and that depends only on a few cells. The instruction's table is the union of the triggers. If they depend
 * on more than two cells in all, there is no table.
 *
 * Where there is none, or it says yes, a forecast works the stops out with the cells as they are; see
 * forecast.h.
 */
#include "stops/guard.h"

#include "expr/necessary.h"
#include "stops/forecast.h"

typedef enum {
    TRIGGER_ALWAYS,  /* no two cells can rule the stop out */
    TRIGGER_TEST,    /* a part of its condition holds */
    TRIGGER_POINTER, /* a register points at a watched cell */
    TRIGGER_CHANGE,  /* the instruction changes a watched cell, and the test then holds */
} TriggerKind;

/* One stop's reason to trap one instruction. */
typedef struct {
    const Stop *stop;
    TriggerKind kind;
    const Expr *test; /* a part of its condition that must hold, or null */
    Set cells;        /* all that the trigger depends on */
} Trigger;

/* These two are for necessary_part(). The first wants at most two cells, none of them among `cells`; the
 * second wants none but `cells`. */
static bool fits_guard_without(const Uses *uses, const Set *cells) {
    return !uses->world && !uses->any_memory && set_size(&uses->cells) <= 2 &&
           !set_meets(&uses->cells, cells);
}

static bool uses_only(const Uses *uses, const Set *cells) {
    Set all = *cells;
    return !uses->world && !uses->any_memory && !set_join(&all, &uses->cells);
}

static bool names_any(const Instruction *instruction, const Set *watched, const uint8_t *cells) {
    for (int i = 0; i < opcodes[instruction->opcode].operand_count; i++) {
        const int cell = operand_cell(instruction->operands[i], cells);
        if (cell != NO_CELL && set_has(watched, cell))
            return true;
    }
    return false;
}

static Trigger always_trigger(const Stop *stop) {
    return (Trigger){.stop = stop, .kind = TRIGGER_ALWAYS};
}

static Trigger test_trigger(const Stop *stop, const Expr *test) {
    return (Trigger){.stop = stop, .kind = TRIGGER_TEST, .test = test, .cells = test->uses.cells};
}

/* The instruction names no watched cell, so it matters only if a register in brackets points at one. */
static Trigger pointer_trigger(const Stop *stop, const Instruction *instruction) {
    Trigger trigger = {.stop = stop, .kind = TRIGGER_POINTER};
    for (int i = 0; i < MAX_OPERANDS; i++)
        if (instruction->operands[i].kind == OPERAND_INDIRECT)
            set_add(&trigger.cells, instruction->operands[i].value);
    return set_meets(&trigger.cells, &stop->watched->uses.cells) ? always_trigger(stop) : trigger;
}

/* A watch's condition is tested after the write, but the guard before it. So the trigger is a part of the
 * condition that does not read the written cell or, failing that, works out the value to be written. */
static Trigger watch_trigger(const Stop *stop, const Instruction *instruction) {
    const Operand *const operands = instruction->operands;
    const int cell = computes(instruction) ? operand_cell(operands[0], NULL) : NO_CELL;
    if (instruction->opcode != OP_INT && !names_any(instruction, &stop->watched->uses.cells, NULL))
        return pointer_trigger(stop, instruction);
    if (stop->spec.kind != STOP_WATCH || cell == NO_CELL)
        return always_trigger(stop);
    const Set written = set_of(cell);
    const Expr *const test = necessary_part(stop->condition, fits_guard_without, &written);
    if (test)
        return test_trigger(stop, test);
    if (operands[1].kind == OPERAND_INDIRECT)
        return always_trigger(stop);
    Trigger trigger = {.stop = stop,
                       .kind = TRIGGER_CHANGE,
                       .test = necessary_part(stop->condition, uses_only, &written),
                       .cells = written};
    if (opcodes[instruction->opcode].operand_count == 2 && operand_cell(operands[1], NULL) != NO_CELL)
        set_add(&trigger.cells, operand_cell(operands[1], NULL));
    return trigger;
}

static Trigger plan_trigger(const Stop *stop, const Instruction *instruction, int pc) {
    if (stop->watched && !stop->watched->uses.any_memory && !stop->watched->uses.run)
        return watch_trigger(stop, instruction);
    const Expr *const test = necessary_part(stop->condition, fits_guard_without, &(Set){{0}});
    if (test && stop_is_tested_before(stop, instruction, pc))
        return test_trigger(stop, test);
    return always_trigger(stop);
}

static bool may_fire(const Trigger *trigger, const Instruction *instruction, int pc, uint8_t *cells) {
    if (trigger->kind == TRIGGER_TEST)
        return may_hold(trigger->test, (Evaluation){.cells = cells});
    if (trigger->kind == TRIGGER_POINTER)
        return names_any(instruction, &trigger->stop->watched->uses.cells, cells);
    const int cell = operand_cell(instruction->operands[0], NULL);
    const uint8_t old = cells[cell];
    cells[cell] = (uint8_t)unwrapped_result(instruction, pc, cells);
    const bool fires = cells[cell] != old && may_hold(trigger->test, (Evaluation){.cells = cells});
    cells[cell] = old;
    return fires;
}

/* Adds the trigger to the table, by trying every value of the guard's cells. CELL_CONSTANTS stands for no
 * cell, and is always 0. Returns whether any entry is true. */
static bool tabulate(Guard *guard, const Trigger *trigger, const Instruction *instruction, int pc) {
    uint8_t cells[CELL_CONSTANTS + 1] = {0};
    const int counts[2] = {guard->cells[0] == CELL_CONSTANTS ? 1 : 256,
                           guard->cells[1] == CELL_CONSTANTS ? 1 : 256};
    bool ever = false;
    for (int second = 0; second < counts[1]; second++)
        for (int first = 0; first < counts[0]; first++) {
            cells[guard->cells[1]] = (uint8_t)second;
            cells[guard->cells[0]] = (uint8_t)first;
            guard->table[second][first] |= may_fire(trigger, instruction, pc, cells);
            ever |= guard->table[second][first];
        }
    return ever;
}

Guard *guard_over(const Set *cells) {
    Guard *const guard = xcalloc(1, sizeof *guard + (set_size(cells) > 1 ? 256 : 1) * sizeof guard->table[0]);
    guard->table = (void *)(guard + 1);
    guard->cells[0] = (uint16_t)MIN(set_next(cells, 0), CELL_CONSTANTS);
    guard->cells[1] = (uint16_t)MIN(set_next(cells, guard->cells[0] + 1), CELL_CONSTANTS);
    return guard;
}

static int64_t count_nodes(const Expr *expr) {
    int64_t count = 1;
    for (size_t i = 0; expr && i < COUNT(expr->parts) && expr->parts[i]; i++)
        count += count_nodes(expr->parts[i]);
    return count;
}

/* Null if more than two cells matter, or if the table would take more than is left of the budget. */
static Guard *table_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                        int64_t *budget, bool *needs_trap) {
    Set cells = {{0}};
    int64_t nodes = 0;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        set_join(&cells, &trigger.cells);
        nodes += count_nodes(trigger.test);
        if (trigger.kind == TRIGGER_ALWAYS || set_size(&cells) > 2)
            return NULL;
    }
    const int64_t cost =
        nodes << 8 * set_size(&cells); /* each node is evaluated for 256 values of each cell */
    if (cost > *budget)
        return NULL;
    *budget -= cost;
    Guard *const guard = guard_over(&cells);
    *needs_trap = false;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        *needs_trap |= tabulate(guard, &trigger, instruction, pc);
    }
    return guard;
}

Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 int64_t *budget, bool *needs_trap) {
    *needs_trap = true;
    Guard *guard = table_new(stops, count, instruction, pc, budget, needs_trap);
    Forecasts *const forecasts = forecasts_new(stops, count, instruction, pc);
    if (!forecasts)
        return guard;
    if (!guard)
        guard = xcalloc(1, sizeof *guard);
    guard->needs_wrap = forecasts_need_wrap(forecasts);
    guard->test = forecasts_test;
    guard->context = forecasts;
    return guard;
}

void guard_free(Guard *guard) {
    if (guard)
        free(guard->context);
    free(guard);
}
