#include "stops/guard.h"

#include <pthread.h>

#include "timeline/effect.h"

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

static bool fits_guard_without(const Uses *uses, const Set *cells) {
    return !uses->world && !uses->any_memory && set_size(&uses->cells) <= 2 &&
           !set_meets(&uses->cells, cells);
}

static bool uses_only(const Uses *uses, const Set *cells) {
    Set all = *cells;
    return !uses->world && !uses->any_memory && !set_join(&all, &uses->cells);
}

static bool may_fail(const Expr *expr) {
    const Expr *const *const parts = (const Expr *const *)expr->parts;
    const char *error = NULL;
    if (expr->kind == NODE_OPERATOR) {
        const bool is_known = parts[1]->kind == NODE_NUMBER;
        operator_apply((Operator)expr->value, 1, is_known ? parts[1]->value : 0, &error);
        operator_apply((Operator)expr->value, 1, is_known ? parts[1]->value : -1, &error);
    }
    bool fails = error || expr->kind == NODE_KEPT || expr->kind == NODE_RANGE ||
                 (expr->kind == NODE_TERM && parts[0]) ||
                 (expr->kind == NODE_MEMORY && parts[0]->kind != NODE_CELL);
    for (size_t i = 0; i < COUNT(expr->parts) && parts[i]; i++)
        fails |= may_fail(parts[i]);
    return fails;
}

/* The right of an && is no test by itself if the left may fail, since a failure stops too. */
const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *),
                           const Set *cells) {
    if (!condition || condition->uses.assigns)
        return NULL;
    if (suits(&condition->uses, cells))
        return condition;
    if (condition->kind != NODE_AND)
        return NULL;
    const Expr *const left = necessary_part(condition->parts[0], suits, cells);
    return left || may_fail(condition->parts[0]) ? left : necessary_part(condition->parts[1], suits, cells);
}

static bool names_any(const Instruction *instruction, const Set *watched, const uint8_t *cells) {
    for (int i = 0; i < opcodes[instruction->opcode].operand_count; i++) {
        const int cell = operand_cell(instruction->operands[i], cells);
        if (cell != NO_CELL && set_has(watched, cell))
            return true;
    }
    return false;
}

/* Memory that is reached through a register matters only if the register points at it. A direct write
 * matters only if it changes the cell, and the condition may hold afterwards. */
static void plan_watch(Trigger *trigger, const Instruction *instruction) {
    const Stop *const stop = trigger->stop;
    const Operand *const operands = instruction->operands;
    const Set *const watched = &stop->watched->uses.cells;
    const int cell = computes(instruction) ? operand_cell(operands[0], NULL) : NO_CELL;
    if (instruction->opcode != OP_INT && !names_any(instruction, watched, NULL)) {
        trigger->kind = TRIGGER_POINTER;
        for (int i = 0; i < MAX_OPERANDS; i++)
            if (operands[i].kind == OPERAND_INDIRECT) {
                set_add(&trigger->cells, operands[i].value);
                trigger->kind = set_has(watched, operands[i].value) ? TRIGGER_ALWAYS : trigger->kind;
            }
        return;
    }
    if (stop->spec.kind != STOP_WATCH || cell == NO_CELL)
        return;
    const Set written = set_of(cell);
    trigger->test = necessary_part(stop->condition, fits_guard_without, &written);
    if (trigger->test) {
        *trigger = (Trigger){stop, TRIGGER_TEST, trigger->test, trigger->test->uses.cells};
    } else if (operands[1].kind != OPERAND_INDIRECT) {
        *trigger =
            (Trigger){stop, TRIGGER_CHANGE, necessary_part(stop->condition, uses_only, &written), written};
        if (opcodes[instruction->opcode].operand_count == 2 && operand_cell(operands[1], NULL) != NO_CELL)
            set_add(&trigger->cells, operand_cell(operands[1], NULL));
    }
}

static Trigger plan_trigger(const Stop *stop, const Instruction *instruction, int pc) {
    Trigger trigger = {.stop = stop};
    const Expr *const test = necessary_part(stop->condition, fits_guard_without, &trigger.cells);
    if (stop->watched && !stop->watched->uses.any_memory && !stop->watched->uses.run)
        plan_watch(&trigger, instruction);

    else if (test && stops_before(stop, instruction, pc) && !stop_follows_kinds(stop) &&
             (!stop->assert || stop->assert->always))
        trigger = (Trigger){stop, TRIGGER_TEST, test, test->uses.cells};
    return trigger;
}

static bool may_hold(const Expr *test, const uint8_t *cells) {
    Evaluation evaluation = {.cells = cells};
    return !test || expr_value(test, &evaluation) || evaluation.error;
}

static bool may_fire(const Trigger *trigger, const Instruction *instruction, int pc, uint8_t *cells) {
    if (trigger->kind == TRIGGER_TEST)
        return may_hold(trigger->test, cells);

    if (trigger->kind == TRIGGER_POINTER)
        return names_any(instruction, &trigger->stop->watched->uses.cells, cells);
    const int cell = operand_cell(instruction->operands[0], NULL);
    const uint8_t old = cells[cell];
    cells[cell] = (uint8_t)unwrapped_result(instruction, pc, cells);
    const bool fires = cells[cell] != old && may_hold(trigger->test, cells);
    cells[cell] = old;
    return fires;
}

/* Tries every value of the cells, of which CELL_CONSTANTS is none. Returns whether the trap can spring at
 * all. */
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

Guard *guard_over(const Set *cells) {
    Guard *const guard =
        xcalloc(1, sizeof *guard + (set_size(cells) > 1 ? 256 : 1) * sizeof guard->springs[0]);
    guard->springs = (void *)(guard + 1);
    guard->cells[0] = (uint16_t)MIN(set_next(cells, 0), CELL_CONSTANTS);
    guard->cells[1] = (uint16_t)MIN(set_next(cells, guard->cells[0] + 1), CELL_CONSTANTS);
    return guard;
}

static bool wraps[OP_MUL + 1][256][256];

static void tabulate_wraps(void) {
    static const Opcode wrapping[] = {OP_INC, OP_DEC, OP_ADD, OP_SUB, OP_MUL};
    for (size_t i = 0; i < COUNT(wrapping); i++)
        for (int right = 0; right < 256; right++)
            for (int left = 0; left < 256; left++)
                wraps[wrapping[i]][right][left] = isa_compute(wrapping[i], left, right) & ~UINT8_MAX;
}

/* The guard of `catch wrap`. A program may have hundreds, so they share one table for each opcode. Null if an
 * operand is indirect. */
static Guard *guard_wrap(const Instruction *instruction, int pc) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const Operand *const operands = instruction->operands;
    if (operands[0].kind == OPERAND_INDIRECT || operands[1].kind == OPERAND_INDIRECT)
        return NULL;
    pthread_once(&once, tabulate_wraps);
    Guard *const guard = xcalloc(1, sizeof *guard);
    *guard =
        (Guard){{operand_slot(operands[0], pc), operand_slot(operands[1], pc)}, wraps[instruction->opcode]};
    return guard;
}

static int64_t count_nodes(const Expr *expr) {
    int64_t count = 1;
    for (size_t i = 0; expr && i < COUNT(expr->parts) && expr->parts[i]; i++)
        count += count_nodes(expr->parts[i]);
    return count;
}

Guard *guard_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc,
                 int64_t *budget, bool *springs) {
    Set cells = {{0}};
    int64_t nodes = 0;
    *springs = true;
    if (count == 1 && stop_catches(stops[0], EVENT_WRAP))
        return guard_wrap(instruction, pc);
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        set_join(&cells, &trigger.cells);
        nodes += count_nodes(trigger.test);
        if (trigger.kind == TRIGGER_ALWAYS || set_size(&cells) > 2)
            return NULL;
    }
    const int64_t cost = nodes << 8 * set_size(&cells);
    if (cost > *budget)
        return NULL;
    *budget -= cost;
    Guard *const guard = guard_over(&cells);
    *springs = false;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = plan_trigger(stops[i], instruction, pc);
        *springs |= tabulate(guard, &trigger, instruction, pc);
    }
    return guard;
}
