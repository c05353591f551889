#include "stops/arming.h"

#include <string.h>

#include "analysis/shadow.h"
#include "expr/necessary.h"
#include "stops/asserts.h"
#include "stops/guard.h"

static bool is_fixed_in_run(const Uses *uses, const Set *cells) {
    (void)cells;
    return !uses->run && !uses->any_memory && set_size(&uses->cells) == 0;
}

static bool is_fixed_despite_assignments(const Uses *uses, const Set *cells) {
    return is_fixed_in_run(uses, cells) && !uses->kept;
}

/* A watch traps whatever may touch its cells. One on $pc or $steps changes at every instruction. */
static bool needs_trap(const Stop *stop, const Instruction *instruction, int pc) {
    const Access access = instruction_access(instruction);
    if (is_watch(&stop->spec)) {
        const Uses *const uses = &stop->watched->uses;
        return (stop->spec.kind != STOP_WATCH && may_touch(access.reads, access.read_count, uses)) ||
               (stop->spec.kind != STOP_RWATCH &&
                (uses->run || may_touch(access.writes, access.write_count, uses)));
    }
    if (stop_follows_kinds(stop)) /* the shadow memory must see every instruction */
        return true;
    return set_has(&stop->addresses, pc) || stop_catches_instruction(stop, instruction, pc) ||
           (stop->assert &&assert_follows(stop->assert, pc));
}

/* An instruction has one trap and one guard, which all the stops that care for it share. */
static void set_trap(Arming *arming, Traps *traps, Stop *const *stops, size_t count,
                     const Instruction *instruction, int pc) {
    LIST(const Stop *) interested = {0};
    for (size_t i = 0; i < count; i++) {
        if (needs_trap(stops[i], instruction, pc))
            PUSH(interested, stops[i]);
        if (stops_before(stops[i], instruction, pc))
            set_add(&arming->stops_before, pc);
    }
    Guard *guard = NULL;
    if (interested.count)
        guard = guard_new(interested.items, interested.count, instruction, pc, &arming->guard_budget,
                          &traps->at[pc]);
    traps->guards[pc] = guard;
    if (guard)
        PUSH(arming->guards, guard);
    free(interested.items);
}

static void arm_code(Arming *arming, Code *code, Traps *traps, Stop *const *stops, size_t count,
                     const Program *program, Printer printer) {
    for (int pc = 0; pc < program->length; pc++)
        set_trap(arming, traps, stops, count, &program->code[pc], pc);
    code_decode(code, program->code, program->length, traps, printer);
}

static bool is_gated(const Arming *arming, const Stop *stop, Gate *gate) {
    *gate =
        (Gate){stop, necessary_part(stop->condition,
                                    arming->assigns ? is_fixed_despite_assignments : is_fixed_in_run, NULL)};
    return gate->test || stop->spec.ghost != ANY_GHOST || stop_follows_kinds(stop);
}

/* Decodes the program with the traps of the ungated stops and then, if there are gated ones, with those of
 * all. */
static void arm_program(Arming *arming, int index, const Setup *setup, Printer printer) {
    ArmedProgram *const armed = &arming->programs[index];
    const Program *const program = setup->programs[index];
    LIST(Stop *) chosen = {0};
    for (int gated = 0; gated <= 1; gated++) {
        for (size_t i = 0; i < arming->stops.count; i++) {
            Stop *const stop = arming->stops.items[i];
            Gate gate;
            if (!stop_is_live(stop) || !stop_covers(stop, setup, program) ||
                is_gated(arming, stop, &gate) != gated)
                continue;
            PUSH(chosen, stop);
            if (gated)
                PUSH(armed->gates, gate);
        }
        if (!gated || armed->gates.count)
            arm_code(arming, gated ? &armed->full : &armed->ungated, &armed->traps[gated], chosen.items,
                     chosen.count, program, printer);
    }
    free(chosen.items);
}

static void gather_stops(Arming *arming, const Stops *stops, const Setup *setup) {
    for (arming->user_count = 0; arming->user_count < stops->list.count; arming->user_count++)
        PUSH(arming->stops, stops->list.items[arming->user_count]);
    for (int index = 0; index < setup->program_count && asserts_are_active(stops, setup); index++) {
        const Program *const program = setup->programs[index];
        if (setup_first_use(setup, program) != index)
            continue;
        arming->programs[index].asserts = assert_tests_new(setup, index);
        for (size_t i = 0; i < program->asserts.count; i++)
            PUSH(arming->stops, assert_tests_stop(arming->programs[index].asserts, i));
    }
}

void arming_update(Arming *arming, const Stops *stops, const Setup *setup, Printer printer) {
    if (arming->programs && arming->version == stops->version)
        return;
    Arming old = *arming;
    memset(arming, 0, sizeof *arming);
    arming_free(&old);
    arming->version = stops->version;
    arming->program_count = setup->program_count;
    arming->guard_budget = GUARD_BUDGET;
    arming->programs = xcalloc((size_t)setup->program_count, sizeof(ArmedProgram));
    gather_stops(arming, stops, setup);
    for (size_t i = 0; i < arming->user_count; i++)
        arming->assigns |= stop_assigns(arming->stops.items[i]);
    for (int index = 0; index < arming->program_count; index++)
        arm_program(arming, index, setup, printer);
    for (size_t i = 0; i < arming->stops.count; i++) {
        const Stop *const stop = arming->stops.items[i];
        if (!stop_is_live(stop))
            continue;
        arming->sees_runs |= !stop_catches_at(stop, AT_TICK_END);
        arming->sees_world |= stop->watched && stop->watched->uses.world;
        arming->sees_run_ends |= stop_catches_at(stop, AT_RUN_END);
        arming->sees_kinds |= stop_follows_kinds(stop);
        arming->sees_writes |= stop_catches(stop, EVENT_UNINIT);
    }
}

void arming_free(Arming *arming) {
    for (int index = 0; arming->programs && index < arming->program_count; index++) {
        free(arming->programs[index].gates.items);
        assert_tests_free(arming->programs[index].asserts);
    }
    for (size_t i = 0; i < arming->guards.count; i++)
        guard_free(arming->guards.items[i]);
    free(arming->stops.items);
    free(arming->guards.items);
    free(arming->programs);
}

/* A run's rehearsal, which is made when the first gate needs it. */
typedef struct {
    const Code *code; /* null if there can be none, so that any event may happen */
    bool is_made;
    uint32_t events;
} Rehearsal;

static bool may_happen(Rehearsal *rehearsal, const Game *game, EventId event) {
    const int ghost = game->status.running;
    if (rehearsal->code && !rehearsal->is_made)
        rehearsal->events = shadow_rehearse(game_program(game, ghost), rehearsal->code,
                                            &game->ghosts[ghost].cpu, &game->view);
    rehearsal->is_made = true;
    return !rehearsal->code || rehearsal->events >> event & 1;
}

static bool is_open(const Gate *gate, const Game *game, Rehearsal *rehearsal) {
    const int ghost = game->status.running;
    return stop_is_for(gate->stop, ghost) && may_hold(gate->test, evaluation_of(game, ghost)) &&
           (!stop_follows_kinds(gate->stop) || may_happen(rehearsal, game, gate->stop->spec.event));
}

ChosenCode arming_choose(const Arming *arming, const Game *game, const Code *plain) {
    const ArmedProgram *const armed =
        &arming->programs[arming->program_count == 1 ? 0 : game->status.running % arming->program_count];
    Rehearsal rehearsal = {.code = plain};
    for (size_t i = 0; i < armed->gates.count; i++)
        if (is_open(&armed->gates.items[i], game, &rehearsal))
            return (ChosenCode){&armed->full, &armed->traps[1], true};
    return (ChosenCode){&armed->ungated, &armed->traps[0], false};
}
