#include "stops/probe.h"

#include <stddef.h>

#include "expr/necessary.h"

typedef enum { PROBE_NONE, PROBE_BEFORE, PROBE_WRAP, PROBE_WATCH } ProbeKind;

typedef struct {
    ProbeKind kind;
    const Expr *test;    /* a part of the condition that must hold, or null */
    const Expr *watched; /* whose value must change, or null */
} Probe;

struct Probes {
    size_t count;
    Probe items[];
};

/* The interpreter keeps $pc and $steps to itself. */
static bool is_known_in_run(const Uses *uses, const Set *cells) {
    (void)cells;
    return !uses->run;
}

static Probe plan_probe(const Stop *stop, const Instruction *instruction, int pc) {
    const Expr *const test = necessary_part(stop->condition, is_known_in_run, NULL);
    if (stop->spec.kind == STOP_WATCH && !stop->watched->uses.run && stop->watched->kind != NODE_ARRAY)
        return (Probe){PROBE_WATCH, test, stop->watched};
    if (stop_catches(stop, EVENT_WRAP))
        return (Probe){PROBE_WRAP, test};
    return (Probe){test && stop_is_tested_before(stop, instruction, pc) ? PROBE_BEFORE : PROBE_NONE, test};
}

Probes *probes_new(const Stop *const *stops, size_t count, const Instruction *instruction, int pc) {
    Probes *const probes = xcalloc(1, sizeof *probes + count * sizeof(Probe));
    for (probes->count = 0; probes->count < count; probes->count++) {
        probes->items[probes->count] = plan_probe(stops[probes->count], instruction, pc);
        if (probes->items[probes->count].kind == PROBE_NONE) {
            free(probes);
            return NULL;
        }
    }
    return probes;
}

bool probes_need_wrap(const Probes *probes) {
    bool all = true;
    for (size_t i = 0; i < probes->count; i++)
        all &= probes->items[i].kind == PROBE_WRAP;
    return all;
}

/* An interrupt writes only A and B, and any other instruction only its first operand. */
static bool may_fire_after(const Probe *probe, const Slot *slot, Cpu *cpu, Evaluation *evaluation) {
    const bool is_interrupt = slot->opcode == OP_INT;
    uint8_t *const first =
        &cpu->cells[is_interrupt ? CELL_A : slot_cell(cpu, slot->left, slot->left_indirect)];
    uint8_t *const second = is_interrupt ? &cpu->cells[CELL_B] : first;
    const uint8_t saved[] = {*first, *second};
    const int64_t old = probe->watched ? expr_value(probe->watched, evaluation) : 0;
    cpu_write(cpu, slot, &evaluation->game->view);
    const bool is_due = !probe->watched || expr_value(probe->watched, evaluation) != old || evaluation->error;
    const bool may_fire = is_due && may_hold(probe->test, *evaluation);
    *first = saved[0];
    *second = saved[1];
    return may_fire;
}

bool probes_test(const Guard *guard, const Slot *slot, Cpu *cpu, const View *view) {
    const Probes *const probes = guard->context;
    const Game *const game = (const Game *)(const void *)((const char *)view - offsetof(Game, view));
    for (const Probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        Evaluation evaluation = {.game = game, .ghost = cpu->index, .cells = cpu->cells};
        if (probe->kind == PROBE_WRAP && !slot_wraps(slot, cpu))
            continue;
        if (probe->kind == PROBE_BEFORE ? may_hold(probe->test, evaluation)
                                        : may_fire_after(probe, slot, cpu, &evaluation))
            return true;
    }
    return false;
}
