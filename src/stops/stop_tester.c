/* Replay calls the tester at three points of each stride, and each kind of stop needs its own:
 *
 *   before_stride   samples the watched values, and tests the events that fire after an instruction,
 *                   while its operands are still intact
 *   after_stride    fires the watches whose values differ from their samples, and those events
 *   after_changes   fires breakpoints, dprintfs and the other catchpoints, which see the user's changes;
 *                   and ends the play if anything has fired at this moment
 *
 * Asserts are tested at the last two; see asserts.h. The traps of arming.h only bring play here, and every
 * stop is then tested in full.
 *
 * A search backwards plays each interval forwards too, and keeps the last moment with a hit. It may pass a
 * moment any number of times, so it has no side effects: it counts no hits, uses no ignore counts, assigns no
 * variables and prints nothing. */
#include "stops/stop_tester.h"

#include "stops/asserts.h"
#include "timeline/effect.h"

static bool is_backward(const StopTester *tester) {
    return tester->direction == TESTING_BACKWARD;
}

static bool applies(const StopTester *tester, const Stop *stop, const Game *game, int ghost) {
    const int only = tester->options->only;
    return stop_is_for(stop, ghost) && stop_is_live(stop) && tester->direction != TESTING_NOTHING &&
           (only == ANY_GHOST || only == ghost || stop->spec.kind == STOP_DPRINTF) &&
           stop_covers(stop, &game->setup, game_program(game, ghost));
}

/* Keeps only the hits of the latest moment. In a search backwards, that is the one nearest to the present. */
static void record(StopTester *tester, Hit hit, Moment moment) {
    if (is_backward(tester) && (is_before(moment, tester->floor) || !is_before(moment, tester->ceiling)))
        return;
    if (tester->observer.found && is_before(moment, tester->found_at))
        return;
    if (!same_moment(moment, tester->found_at))
        tester->hits->count = 0;
    PUSH(*tester->hits, hit);
    tester->found_at = moment;
    tester->observer.found = true;
}

static void print_dprintf(const StopTester *tester, const Stop *stop, Evaluation *evaluation) {
    const OutputHooks *const hooks = &tester->options->hooks;
    Text line = {0};
    format_print(stop->format, evaluation, &line);
    if (line.length && hooks->print)
        hooks->print(hooks->context, line.bytes);
    text_free(&line);
}

/* Fires a stop whose event has happened, if its condition holds, and returns whether it does. A condition
 * that cannot be evaluated always stops, even for a dprintf, or the user would never learn of the error. */
static bool fire(StopTester *tester, Stop *stop, const Game *game, Hit hit, Moment moment) {
    Evaluation evaluation = evaluation_of(game, hit.ghost);
    evaluation.assigns = !is_backward(tester);
    if (stop->condition && !expr_value(stop->condition, &evaluation) && !evaluation.error)
        return false;
    stop->hits += !is_backward(tester);
    if (!is_backward(tester) && stop->ignore && !evaluation.error) {
        stop->ignore--;
        return true;
    }
    if (stop->format && !evaluation.error)
        print_dprintf(tester, stop, &evaluation);
    if (!hit.error)
        hit.error = evaluation.error;
    if (!stop->format || hit.error)
        record(tester, hit, moment);
    return true;
}

/* An assert's stop has the negated condition. A failure is a hit of its own, unless catchpoints take it. */
static void test_assert(StopTester *tester, const Stop *stop, const Game *game, int ghost) {
    Evaluation evaluation = evaluation_of(game, ghost);
    if (!applies(tester, stop, game, ghost) ||
        (!expr_value(stop->condition, &evaluation) && !evaluation.error))
        return;
    Hit hit = {.assert = stop->assert, .ghost = ghost, .pc = -1, .error = evaluation.error};
    if (!asserts_are_caught(tester->stops))
        record(tester, hit, moment_of(game));
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        Stop *const catcher = tester->stops->list.items[i];
        hit.stop = catcher;
        if (stop_catches(catcher, EVENT_ASSERT) && applies(tester, catcher, game, ghost))
            fire(tester, catcher, game, hit, moment_of(game));
    }
}

/* Tests the asserts on every path to the next instruction or, `after_step`, those on the path just taken. */
static void test_asserts(StopTester *tester, const Game *game, bool after_step) {
    const int ghost = game->status.running;
    AssertTests *const tests =
        tester->arming->programs[setup_first_use(&game->setup, game_program(game, ghost))].asserts;
    if (!tests)
        return;
    const FailedAsserts *const failed =
        after_step ? test_asserts_after(tests, game, tester->pc) : test_asserts_before(tests, game);
    for (size_t i = 0; i < failed->count; i++)
        test_assert(tester, assert_tests_stop(tests, failed->items[i]), game, ghost);
}

static StopSample *sample_of(const StopTester *tester, size_t stop, const Game *game, int ghost) {
    return &tester->samples[stop * (size_t)game->view.ghost_count + (size_t)ghost];
}

/* UNREADABLE if it cannot be evaluated, so that a watch also fires when an error begins or ends. */
static int64_t watched_value(const Stop *stop, const Game *game, int ghost, Set *touched) {
    Evaluation evaluation = evaluation_of(game, ghost);
    evaluation.touched = touched;
    const int64_t value = expr_value(stop->watched, &evaluation);
    return evaluation.error ? UNREADABLE : value;
}

/* An instruction writes at most one cell of memory, so that one stands for the whole array. */
static StopSample sample_array(const Stop *stop, const Game *game, int ghost) {
    const Effect effect = effect_of(game, ghost);
    const Set read = set_common(effect.reads, &stop->watched->uses.cells);
    const Set written = set_common(effect.writes, &stop->watched->uses.cells);
    const bool reads = stop->spec.kind != STOP_WATCH && set_size(&read);
    const int touched = set_next(set_size(&written) && stop->spec.kind != STOP_RWATCH ? &written : &read, 0);
    const int cell = touched == SET_END ? (int)stop->watched->value : touched;
    return (StopSample){.value = game->ghosts[ghost].cpu.cells[cell], .read = reads, .cell = cell};
}

static StopSample take_sample(const Stop *stop, const Game *game, int ghost, Stride stride) {
    if (stop->watched->kind == NODE_ARRAY)
        return sample_array(stop, game, ghost);
    const int cell = stop->watched->kind == NODE_CELL ? (int)stop->watched->value : NO_CELL;
    if (stop->spec.kind == STOP_WATCH || stride == STRIDE_WORLD)
        return (StopSample){.value = watched_value(stop, game, ghost, NULL), .cell = cell};
    const Effect effect = effect_of(game, ghost);
    Set touched = {{0}};
    const int64_t value = watched_value(stop, game, ghost, &touched);
    return (StopSample){.value = value, .read = set_meets(&touched, &effect.reads), .cell = cell};
}

/* Going backwards, a watch stops before the stride that changed it, as in gdb. */
static bool compare_sample(StopTester *tester, Stop *stop, const Game *game, int ghost,
                           const StopSample *before, int pc) {
    const int64_t value = stop->watched->kind == NODE_ARRAY ? game->ghosts[ghost].cpu.cells[before->cell]
                                                            : watched_value(stop, game, ghost, NULL);
    const bool changed = value != before->value && stop->spec.kind != STOP_RWATCH;
    if (!changed && !before->read)
        return false;
    const Hit hit = {.stop = stop,
                     .ghost = ghost,
                     .pc = pc,
                     .cell = before->cell,
                     .changed = changed,
                     .old_value = before->value,
                     .new_value = value};
    return fire(tester, stop, game, hit, is_backward(tester) ? tester->stride_start : moment_of(game));
}

/* Ghosts are tried from the selected one on, so that a stop which fits them all keeps the selection. */
static int nth_ghost(const StopTester *tester, const Game *game, int n) {
    return (tester->options->selected + n) % game->view.ghost_count;
}

/* From one run to the next in a tick, nothing moves. */
static bool may_change_with_world(const StopTester *tester, const Uses *uses) {
    return uses->world && (!tester->stays_in_tick || uses->run || uses->run_count);
}

/* Samples or, if `comparing`, compares the watches on the world, which can change for any ghost between runs.
 * A value that is the same for all ghosts, such as the score, fires just once. */
static void sample_world(StopTester *tester, const Game *game, bool comparing) {
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        Stop *const stop = tester->stops->list.items[i];
        if (!stop_is_live(stop) || !stop->watched || !may_change_with_world(tester, &stop->watched->uses))
            continue;
        for (int n = 0; n < game->view.ghost_count; n++) {
            const int ghost = nth_ghost(tester, game, n);
            if (!applies(tester, stop, game, ghost))
                continue;
            StopSample *const sample = sample_of(tester, i, game, ghost);
            if (!comparing)
                *sample = take_sample(stop, game, ghost, STRIDE_WORLD);
            else if (compare_sample(tester, stop, game, ghost, sample, -1) && !stop->watched->uses.ghost)
                break;
        }
    }
}

static EventContext context_of(const StopTester *tester, const Game *game, int ghost) {
    return event_context(game, ghost, &tester->timeline->codes[ghost % game->setup.program_count]);
}

static bool fires_after_instruction(const Stop *stop) {
    return stop->watched || stop_catches_at(stop, AFTER_INSTRUCTION);
}

/* Tests, before the instruction, an event that fires after it. */
static Occurrence foresee(const Stop *stop, const EventContext *context) {
    const int pc = context->cpu->pc;
    Occurrence occurrence;
    const bool may_happen = !events[stop->spec.event].can_happen_at ||
                            stop_catches_instruction(stop, &context->program->code[pc], pc);
    if (may_happen && event_happens(stop->spec.event, context, &occurrence))
        return occurrence;
    return (Occurrence){.check = NO_CHECK};
}

static void before_stride(Observer *observer, const Game *game, Stride stride) {
    StopTester *const tester = (StopTester *)observer;
    const int ghost = game->status.running;
    tester->stride_start = moment_of(game);
    if (stride == STRIDE_WORLD) {
        if (tester->arming->sees_world) {
            tester->stays_in_tick = ghost != NO_GHOST && game_next_due(game, ghost + 1) != NO_GHOST;
            sample_world(tester, game, false);
        }
        return;
    }
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    tester->pc = cpu->pc;
    if (tester->arming->sees_kinds && !tester->is_shadow_stale) {
        if (cpu->steps == 0)
            *tester->shadow = (Shadow){0};
        shadow_step(tester->shadow, game_program(game, ghost), cpu, &game->view);
    }
    const int unwritten_cell =
        tester->arming->sees_writes ? writes_note(tester->writes, tester->timeline, game) : NO_CELL;
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        const Stop *const stop = tester->stops->list.items[i];
        if (!fires_after_instruction(stop) || !applies(tester, stop, game, ghost))
            continue;
        if (stop->watched) {
            *sample_of(tester, i, game, ghost) = take_sample(stop, game, ghost, stride);
        } else {
            EventContext context = context_of(tester, game, ghost);
            context.unwritten_cell = unwritten_cell;
            sample_of(tester, i, game, ghost)->occurrence = foresee(stop, &context);
        }
    }
}

static void after_stride(Observer *observer, const Game *game, Stride stride) {
    StopTester *const tester = (StopTester *)observer;
    const int ghost = game->status.running;
    if (stride == STRIDE_WORLD) {
        if (tester->arming->sees_world)
            sample_world(tester, game, true);
        return;
    }
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        Stop *const stop = tester->stops->list.items[i];
        if (!fires_after_instruction(stop) || !applies(tester, stop, game, ghost))
            continue;
        const StopSample *const sample = sample_of(tester, i, game, ghost);
        if (stop->watched)
            compare_sample(tester, stop, game, ghost, sample, tester->pc);
        else if (sample->occurrence.check != NO_CHECK)
            fire(tester, stop, game,
                 (Hit){.stop = stop, .ghost = ghost, .pc = tester->pc, .occurrence = sample->occurrence},
                 moment_of(game));
    }
    test_asserts(tester, game, true);
}

/* For a stop that is due at this moment. A catchpoint fires only if its event's test passes too. */
static bool fire_here(StopTester *tester, Stop *stop, const Game *game, int ghost) {
    Hit hit = {.stop = stop, .ghost = ghost, .pc = -1};
    if (!applies(tester, stop, game, ghost))
        return false;
    if (stop->spec.kind == STOP_CATCH) {
        EventContext context = context_of(tester, game, ghost);
        if (stop_follows_kinds(stop) && (context.cpu->steps == 0 || !tester->is_shadow_stale)) {
            /* The instruction has not been executed yet, so only a copy of the shadow may step. */
            Shadow shadow = context.cpu->steps ? *tester->shadow : (Shadow){0};
            context.misuse = shadow_step(&shadow, context.program, context.cpu, &game->view);
        }
        if (!event_happens(stop->spec.event, &context, &hit.occurrence))
            return false;
    }
    return fire(tester, stop, game, hit, moment_of(game));
}

/* The stops before the running ghost's next instruction, or at the end of its run. */
static void check_run(StopTester *tester, const Game *game, bool only_printing) {
    const int ghost = game->status.running;
    const int pc = game->ghosts[ghost].cpu.pc;
    const bool going = is_running(game, ghost);
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        Stop *const stop = tester->stops->list.items[i];
        const bool wanted = stop->spec.kind == STOP_DPRINTF ? !is_backward(tester) : !only_printing;
        if (!wanted)
            continue;
        const bool is_due = going ? stops_before(stop, &game_program(game, ghost)->code[pc], pc)
                                  : stop_catches_at(stop, AT_RUN_END);
        if (is_due && !(set_has(&stop->if_taken, pc) && !will_branch(&game_program(game, ghost)->code[pc], pc,
                                                                     game->ghosts[ghost].cpu.cells)))
            fire_here(tester, stop, game, ghost);
    }
    /* A session starts at the first run's first instruction, so no play arrives there to test its asserts. */
    const bool first_of_all = ghost == 0 && instructions_done(&game->ghosts[ghost]) == 0;
    if (going && (!only_printing || first_of_all))
        test_asserts(tester, game, false);
}

/* Each catchpoint fires once for a tick, with the first ghost that took part and meets its condition. */
static void fire_for_first_ghost(StopTester *tester, Stop *stop, const Game *game) {
    for (int n = 0; n < game->view.ghost_count; n++)
        if (fire_here(tester, stop, game, nth_ghost(tester, game, n)))
            return;
}

/* The condition sees what the user will be shown: everyone where they met. */
static void fire_at_collision(StopTester *tester, Stop *stop) {
    Game *const game =
        (tester->direction == TESTING_FORWARD ? tester->options->present : tester->options->scratch)->game;
    game_swap_collision(game);
    fire_for_first_ghost(tester, stop, game);
    game_swap_collision(game);
}

static void check_tick(StopTester *tester, const Game *game) {
    const OutputHooks *const hooks = &tester->options->hooks;
    for (size_t i = 0; i < tester->stops->list.count; i++) {
        Stop *const stop = tester->stops->list.items[i];
        if (!stop_catches_at(stop, AT_TICK_END))
            continue;
        if (stop_catches_collision(stop))
            fire_at_collision(tester, stop);
        else
            fire_for_first_ghost(tester, stop, game);
    }
    if (game->status.happened & HAPPENED_BAD_RUN && tester->direction == TESTING_FORWARD && hooks->bad_run)
        hooks->bad_run(hooks->context);
}

/* A rehearsal begins with the run, and knows nothing of the user's changes during it. A play that tests
 * nothing may be there to bring the shadow memory up to date, so it must skip no run. */
static bool can_rehearse(const StopTester *tester, const Game *game) {
    const Moment now = moment_of(game);
    return tester->arming->sees_kinds && now.step == 0 && tester->direction != TESTING_NOTHING &&
           timeline_first_change(tester->timeline, (Moment){now.tick, now.ghost, 1}) ==
               timeline_first_change(tester->timeline, (Moment){now.tick, now.ghost, BUDGET + 1});
}

static const Code *choose_code(Observer *observer, const Game *game) {
    StopTester *const tester = (StopTester *)observer;
    const Code *const rehearsal =
        can_rehearse(tester, game) ? context_of(tester, game, game->status.running).code : NULL;
    const ChosenCode chosen = arming_choose(tester->arming, game, rehearsal);
    tester->is_shadow_stale = !chosen.is_full;
    return tester->arming->sees_writes ? writes_choose(tester->writes, game, chosen.code, chosen.traps)
                                       : chosen.code;
}

/* The last call for a moment, so the play ends here if anything has fired at it. */
static void after_changes(Observer *observer, const Game *game) {
    StopTester *const tester = (StopTester *)observer;
    const Arming *const arming = tester->arming;
    const int ghost = game->status.running;
    if (ghost == NO_GHOST) {
        if (game->status.happened)
            check_tick(tester, game);
    } else if (is_running(game, ghost)) {
        if (set_has(&arming->stops_before, game->ghosts[ghost].cpu.pc))
            check_run(tester, game, false);
    } else if (arming->sees_run_ends) {
        check_run(tester, game, false);
    }
    if (!observer->found || is_backward(tester))
        return;
    observer->stop = tester->passes-- == 0;
    observer->found = observer->stop;
    if (!observer->stop)
        tester->hits->count = 0;
}

/* Traces the DBUG lines of the move that Lambda-Man has just chosen. Those of his main come with the
 * first. */
static void trace_player(Observer *observer, const Game *game) {
    const StopTester *const tester = (StopTester *)observer;
    const OutputHooks *const hooks = &tester->options->hooks;
    const PlayerLog *const log = &tester->timeline->log;
    const size_t run = (size_t)game->status.lambdaman_moves + 1;
    for (size_t i = run == 1 ? 0 : run; i <= run && i < log->runs.count; i++)
        if (log->runs.items[i].lines)
            hooks->trace(hooks->context, log->runs.items[i].lines);
}

void tester_announce(StopTester *tester, const Game *game) {
    if (game->status.running != NO_GHOST)
        check_run(tester, game, !tester->options->has_jumped);
}

void tester_open(StopTester *tester, const Code *tracing_codes) {
    const bool sees_runs = tester->arming->sees_runs;
    const bool traces_player =
        tester->direction == TESTING_FORWARD && tester->options->hooks.traced == ANY_GHOST;
    tester->observer = (Observer){.tick_codes = sees_runs ? NULL : tracing_codes,
                                  .choose_code = choose_code,
                                  .before_stride = sees_runs ? before_stride : NULL,
                                  .after_stride = sees_runs ? after_stride : NULL,
                                  .after_changes = after_changes,
                                  .decided = traces_player ? trace_player : NULL};
    tester->found_at = ORIGIN;
    tester->samples = xcalloc(tester->stops->list.count * (size_t)tester->timeline->setup.maze->ghost_count,
                              sizeof(StopSample));
}

void tester_close(StopTester *tester) {
    free(tester->samples);
}
