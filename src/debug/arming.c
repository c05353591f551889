#include "debug/arming.h"

#include <string.h>

#include "debug/effect.h"

/* One stop's reason to trap one instruction. */
typedef struct {
    const Stop *stop;
    const Expr *test; /* a part of its condition that must hold, or null */
    Set cells;        /* all that its firing depends on, if it can be guarded */
    bool guarded;
} Trigger;

static bool is_fixed_in_run(const Uses *uses, const Set *cells) {
    (void)cells;
    return !uses->run && !uses->any_memory && set_size(&uses->cells) == 0;
}

static bool fits_guard(const Uses *uses, const Set *cells) {
    Set all = uses->cells;
    set_join(&all, cells);
    return !uses->world && !uses->any_memory && set_size(&all) <= 2;
}

static bool uses_only(const Uses *uses, const Set *cells) {
    Set all = *cells;
    return !uses->world && !uses->any_memory && !set_join(&all, &uses->cells);
}

/* The largest part of a chain of && that suits, or null. The condition cannot hold unless that part does. */
static const Expr *necessary_part(const Expr *condition, bool (*suits)(const Uses *, const Set *),
                                  const Set *cells) {
    if (!condition || suits(&condition->uses, cells))
        return condition;
    if (condition->kind != NODE_AND)
        return NULL;
    const Expr *const left = necessary_part(condition->parts[0], suits, cells);
    return left ? left : necessary_part(condition->parts[1], suits, cells);
}

bool may_touch(const Operand *operands, int count, const Uses *uses) {
    const bool in_memory = uses->any_memory || set_next(&uses->cells, CELL_MEMORY) != SET_END;
    for (int i = 0; i < count; i++)
        if (operands[i].kind == OPERAND_INDIRECT
                ? in_memory
                : set_has(&uses->cells, operand_cell(operands[i], NULL)) ||
                      (uses->any_memory && operands[i].kind == OPERAND_MEMORY))
            return true;
    return false;
}

bool stops_before(const Stop *stop, const Instruction *instruction, int pc) {
    if (stop->kind <= STOP_DPRINTF)
        return pc == stop->address;
    return stop->kind == STOP_CATCH && stop->event == CATCH_INT && instruction->opcode == OP_INT &&
           (stop->interrupt < 0 || is_interrupt(instruction, stop->interrupt));
}

static bool needs_trap(const Stop *stop, const Instruction *instruction, int pc) {
    const Access access = instruction_access(instruction);
    const Uses all_memory = {.any_memory = true};
    const Uses *const uses = stop->watched ? &stop->watched->uses : &all_memory;
    const bool reads = may_touch(access.reads, access.read_count, uses);
    const bool writes = may_touch(access.writes, access.write_count, uses);
    if (stop_is_watch(stop))
        return (stop->kind != STOP_WATCH && reads) || (stop->kind != STOP_RWATCH && (writes || uses->run));
    if (stop->kind != STOP_CATCH || stop->event == CATCH_INT)
        return stops_before(stop, instruction, pc);
    return (stop->event == CATCH_WRAP && can_wrap(instruction)) ||
           (stop->event == CATCH_UNINIT && (reads || writes));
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

static void set_trap(Arming *arming, Traps *traps, Stop *const *stops, size_t count,
                     const Instruction *instruction, int pc) {
    LIST(Trigger) triggers = {0};
    Set cells = {{0}};
    bool guarded = true;
    for (size_t i = 0; i < count; i++)
        if (needs_trap(stops[i], instruction, pc)) {
            const Trigger trigger = plan_trigger(stops[i], instruction, pc);
            if (stops_before(stops[i], instruction, pc))
                set_add(&arming->stops_before, pc);
            PUSH(triggers, trigger);
            set_join(&cells, &trigger.cells);
            guarded &= trigger.guarded;
        }
    traps->at[pc] = triggers.count && (!guarded || set_size(&cells) > 2);
    if (triggers.count && !traps->at[pc]) {
        Guard *const guard = xcalloc(1, sizeof *guard);
        guard->cells[0] = (uint16_t)MIN(set_next(&cells, 0), CELL_CONSTANTS);
        guard->cells[1] = (uint16_t)MIN(set_next(&cells, guard->cells[0] + 1), CELL_CONSTANTS);
        for (size_t i = 0; i < triggers.count; i++)
            traps->at[pc] |= tabulate(guard, &triggers.items[i], instruction, pc);
        traps->guards[pc] = guard;
        PUSH(arming->guards, guard);
    }
    free(triggers.items);
}

static void arm_code(Arming *arming, Code *code, Stop *const *stops, size_t count, const Program *program,
                     Printer printer) {
    Traps traps = {0};
    for (int pc = 0; pc < program->length; pc++)
        set_trap(arming, &traps, stops, count, &program->code[pc], pc);
    code_decode(code, program->code, program->length, &traps, printer);
}

/* `catch uninit` must see every write, whether or not its condition holds then. */
static bool is_gated(const Stop *stop, Gate *gate) {
    *gate = (Gate){stop, necessary_part(stop->condition, is_fixed_in_run, NULL)};
    return (gate->test || stop->ghost != ANY_GHOST) &&
           !(stop->kind == STOP_CATCH && stop->event == CATCH_UNINIT);
}

static void arm_program(Arming *arming, int index, const Stops *stops, const Setup *setup, Printer printer) {
    ArmedProgram *const armed = &arming->programs[index];
    const Program *const program = setup->programs[index];
    LIST(Stop *) chosen = {0};
    for (int gated = 0; gated <= 1; gated++) {
        for (size_t i = 0; i < stops->list.count; i++) {
            Stop *const stop = stops->list.items[i];
            const bool tracks_writes = stop->kind == STOP_CATCH && stop->event == CATCH_UNINIT;
            Gate gate;
            if (!stop_is_live(stop) || !(tracks_writes || stop_covers(stop, setup, program)) ||
                is_gated(stop, &gate) != gated)
                continue;
            PUSH(chosen, stop);
            if (gated)
                PUSH(armed->gates, gate);
        }
        if (!gated || armed->gates.count)
            arm_code(arming, gated ? &armed->full : &armed->quiet, chosen.items, chosen.count, program,
                     printer);
    }
    free(chosen.items);
}

void arming_update(Arming *arming, const Stops *stops, const Setup *setup, Printer printer) {
    if (arming->programs && arming->version == stops->version)
        return;
    arming_free(arming);
    *arming = (Arming){stops->version, setup->program_count,
                       .programs = xcalloc((size_t)setup->program_count, sizeof(ArmedProgram))};
    for (int index = 0; index < arming->count; index++)
        arm_program(arming, index, stops, setup, printer);
    for (size_t i = 0; i < stops->list.count; i++) {
        const Stop *const stop = stops->list.items[i];
        const bool catching = stop->kind == STOP_CATCH;
        if (!stop_is_live(stop))
            continue;
        arming->sees_runs |= !catching || stop->event < CATCH_DEATH;
        arming->sees_turns |= stop->watched && stop->watched->uses.world;
        arming->sees_run_ends |= catching && stop->event <= CATCH_OVERRULED;
        arming->sees_writes |= catching && stop->event == CATCH_UNINIT;
    }
}

void arming_free(Arming *arming) {
    for (int index = 0; index < arming->count; index++)
        free(arming->programs[index].gates.items);
    for (size_t i = 0; i < arming->guards.count; i++)
        free(arming->guards.items[i]);
    free(arming->guards.items);
    free(arming->programs);
    *arming = (Arming){0};
}

const Code *arming_choose(const Arming *arming, const Game *game) {
    const int ghost = game->status.running;
    const ArmedProgram *const armed = &arming->programs[arming->count == 1 ? 0 : ghost % arming->count];
    for (size_t i = 0; i < armed->gates.count; i++) {
        const Gate *const gate = &armed->gates.items[i];
        Evaluation evaluation = evaluation_of(game, ghost);
        if ((gate->stop->ghost == ANY_GHOST || gate->stop->ghost == ghost) &&
            (!gate->test || expr_value(gate->test, &evaluation) || evaluation.error))
            return &armed->full;
    }
    return &armed->quiet;
}
