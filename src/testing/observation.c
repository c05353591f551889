/* `test` tallies first and judges afterwards. This file only counts; verdict.c decides what is worth a
 * warning. Each game is one job on a thread, and has a tally of its own for each program, which is added to
 * the total when the game ends. A tally holds only sums and smallest examples, so the total does not depend
 * on the order of the games, or on the number of threads.
 *
 * What is counted, and when:
 *   before a run            circling, now and then
 *   before an instruction   a misused value (analysis/shadow.h), the events of analysis/events.c, asserts
 *   after an instruction    coverage, the way that a branch went, asserts that lie on that way
 *   after a run             a fault, a spent budget, the events at a run's end, and the move (choices.h) */
#include "testing/observation.h"

#include <string.h>

#include "analysis/circling.h"
#include "base/interrupt.h"
#include "stops/assert_tests.h"
#include "testing/choices.h"

/* The latest run that spent its budget. The next often takes the same path, which saves finding its loop. */
typedef struct {
    bool is_known;
    RunPath path;
    Loop loop;
} Overrun;

/* One program in one game. */
typedef struct {
    const Program *program;
    const Code *code;
    const Flow *flow;
    ObservedProgram observed;
    AssertTests *asserts;                  /* null if it has none */
    Set assert_addresses, event_addresses; /* the addresses at which there is any to test */
    bool has_circled;                      /* circling counts once in a game */
    Overrun overrun;
} ProgramObserver;

typedef struct {
    Game *game;
    size_t number;             /* of the game in the tournament */
    ProgramObserver *programs; /* at each program's first index in the setup */
} GameObserver;

static Example example_now(const GameObserver *observer) {
    const Maze *const maze = observer->game->setup.maze;
    return (Example){.ghosts = maze->ghost_count,
                     .area = maze->width * maze->height,
                     .moment = moment_of(observer->game),
                     .game = observer->number};
}

/* Within one game, the first occurrence is the smallest example. */
static void count_occurrence(const GameObserver *observer, OccurrenceCount *seen, Occurrence occurrence) {
    if (seen->times++)
        return;
    seen->games = 1;
    seen->smallest = example_now(observer);
    seen->smallest.occurrence = occurrence;
}

/* Whether note_events() tests the event. Those with their own rule have their own code below, and those that
 * follow kinds come from shadow_step(). */
static bool is_plain_check(const Event *event) {
    return (event->reporting == REPORT_ALWAYS || event->reporting == REPORT_IF_USUAL) &&
           !event->follows_kinds;
}

static bool can_happen_at(const Event *event, const Program *program, int pc) {
    return event->can_happen_at && event->can_happen_at(&program->code[pc], pc);
}

/* Tests the events of the instruction at `pc` or, if the run `has_ended` there, those of a run's end. */
static void note_events(const GameObserver *observer, ProgramObserver *own, bool has_ended, int pc) {
    const EventContext context = event_context(observer->game, observer->game->status.running, own->code);
    for (EventId id = 0; id < EVENT_COUNT; id++) {
        const Event *const event = &events[id];
        const bool is_due = has_ended ? event->time == AT_RUN_END : can_happen_at(event, own->program, pc);
        Occurrence occurrence;
        if (!is_due || !is_plain_check(event) || !event_happens(id, &context, &occurrence))
            continue;
        const int blamed = has_ended ? pc : occurrence.pc;
        count_occurrence(observer, tally_symptom(&own->observed.tally, (CheckId)id, blamed, false),
                         occurrence);
    }
}

static Set addresses_with_events(const Program *program) {
    Set addresses = {{0}};
    for (EventId id = 0; id < EVENT_COUNT; id++)
        for (int pc = 0; pc < program->length; pc++)
            if (is_plain_check(&events[id]) && can_happen_at(&events[id], program, pc))
                set_add(&addresses, pc);
    return addresses;
}

static void note_failed_asserts(const GameObserver *observer, ProgramObserver *own, const Cpu *cpu,
                                const FailedAsserts *failed) {
    for (size_t i = 0; i < failed->count; i++) {
        const size_t index = failed->items[i];
        count_occurrence(observer, &own->observed.asserts[index],
                         (Occurrence){.value = cpu->cells[own->program->asserts.items[index].pointer]});
    }
}

/* A spent budget is counted at the head of the loop that spent it or, with no loop, at the last
 * instruction. */
static void note_overrun(const GameObserver *observer, ProgramObserver *own, const Cpu *cpu,
                         const RunPath *path) {
    Overrun *const latest = &own->overrun;
    if (!latest->is_known || memcmp(latest->path.addresses, path->addresses, sizeof path->addresses) != 0)
        *latest = (Overrun){.is_known = true, .path = *path, .loop = find_loop(own->flow, path)};
    const int pc = latest->loop.head == NO_LOOP ? path->addresses[BUDGET - 1] : latest->loop.head;
    OccurrenceCount *const seen = tally_symptom(&own->observed.tally, EVENT_BUDGET, pc, cpu->asked);
    count_occurrence(observer, seen, (Occurrence){0});
    if (seen->times == 1)
        seen->smallest.loop = latest->loop;
}

static void note_end(const GameObserver *observer, ProgramObserver *own, const Cpu *cpu,
                     const RunPath *path) {
    Tally *const tally = &own->observed.tally;
    const int last = path->addresses[cpu->steps - 1];
    note_events(observer, own, true, last);
    if (cpu->end == RUN_BUDGET)
        note_overrun(observer, own, cpu, path);
    if (is_fault(cpu->end))
        count_occurrence(observer, tally_symptom(tally, EVENT_FAULT, last, cpu->asked),
                         (Occurrence){.value = cpu->end});
}

static void observe_steps(const GameObserver *observer, ProgramObserver *own, ObservedRun *run) {
    Game *const game = observer->game;
    Cpu *const cpu = &game->ghosts[game->status.running].cpu;
    Tally *const tally = &own->observed.tally;
    Shadow shadow = {0};
    RunPath path = {0};
    while (cpu->end == RUN_GOING) {
        const int pc = path.addresses[cpu->steps] = cpu->pc;
        const Instruction *const instruction = &own->program->code[pc];
        const Occurrence misuse = shadow_step(&shadow, own->program, cpu, &game->view);
        if (misuse.check != NO_CHECK) /* any other event here would only be its effect */
            count_occurrence(observer, tally_symptom(tally, misuse.check, misuse.pc, false), misuse);
        else if (set_has(&own->event_addresses, pc))
            note_events(observer, own, false, pc);
        if (set_has(&own->assert_addresses, pc))
            note_failed_asserts(observer, own, cpu, test_asserts_before(own->asserts, game));
        if (is_interrupt(instruction, INT_REQUEST) && cpu->cells[CELL_A] < DIRECTION_COUNT)
            run->request = pc;
        cpu_step(cpu, own->code, &game->view);
        tally->executions[pc]++;
        set_add(&run->features[FEATURE_RAN], pc);
        if (is_branch(instruction))
            set_add(&run->features[cpu->pc == pc + 1 ? FEATURE_FELL : FEATURE_JUMPED], pc);
        if (cpu->pc != pc + 1)
            count_occurrence(observer, &tally->jumps[pc], (Occurrence){0});
        if (set_has(&own->assert_addresses, pc))
            note_failed_asserts(observer, own, cpu, test_asserts_after(own->asserts, game, pc));
    }
    path.steps = cpu->steps;
    path.addresses[cpu->steps] = cpu->pc;
    note_end(observer, own, cpu, &path);
}

static void observe_run(const GameObserver *observer, int ghost) {
    Game *const game = observer->game;
    ProgramObserver *const own =
        &observer->programs[setup_first_use(&game->setup, game_program(game, ghost))];
    Tally *const tally = &own->observed.tally;
    game_begin_run(game, ghost);
    ObservedRun run = {.before = game->ghosts[ghost].cpu, .request = -1};
    if (ghost < FIRST_GHOSTS && !own->has_circled && may_see_circling(game, ghost)) {
        const int length = circling_length(game, ghost, own->code);
        tally->still_games = 1;
        own->has_circled = length > 0;
        if (own->has_circled)
            count_occurrence(observer, tally_symptom(tally, EVENT_CIRCLING, 0, false),
                             (Occurrence){.value = length});
    }
    tally->runs++;
    observe_steps(observer, own, &run);
    run.end = example_now(observer);
    tally->lengths[run.end.moment.step]++;
    keep_dearer(&tally->dearest[0], &run.end);
    tally_choice(tally, game, own->code, &run);
    game_end_run(game, ghost);
}

static void open_program(ProgramObserver *own, const Setup *setup, int index, const Code *code,
                         const Flow *flow) {
    const Program *const program = setup->programs[index];
    own->program = program;
    own->code = code;
    own->flow = flow;
    own->observed.asserts = xcalloc(program->asserts.count + 1, sizeof(OccurrenceCount));
    own->asserts = assert_tests_new(setup, index);
    own->event_addresses = addresses_with_events(program);
    own->assert_addresses = assert_tests_addresses(own->asserts);
}

/* Adds the game's counts to the totals, and frees them. */
static void close_program(ProgramObserver *own, Observation *observation, int index) {
    pthread_mutex_lock(&observation->lock);
    tally_add(&observation->programs[index].tally, &own->observed.tally);
    for (size_t i = 0; i < own->program->asserts.count; i++)
        add_occurrences(&observation->programs[index].asserts[i], &own->observed.asserts[i]);
    pthread_mutex_unlock(&observation->lock);
    assert_tests_free(own->asserts);
    tally_free(&own->observed.tally);
    free(own->observed.asserts);
}

static void observe_game(void *context, size_t number) {
    Observation *const observation = context;
    Match match;
    scheduled_game_open(&match, observation->search.tournament, 0, number);
    const Setup *const setup = &match.setup;
    SearchResult *const result = search_begin_game(&observation->search, &match, number);
    Code *const codes = game_decode(setup, (Printer){0});
    const GameObserver observer = {game_new(setup), number,
                                   xcalloc((size_t)setup->program_count, sizeof(ProgramObserver))};
    Game *const game = observer.game;
    Player *const player = match_player(&match, game, &interrupted);
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            open_program(&observer.programs[i], setup, i, &codes[i], observation->programs[i].flow);
    bool saw_fruit = false;
    while (match.maze->ghost_count && !game_over(game) && !interrupted && game_open_tick(game, player)) {
        for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
            observe_run(&observer, ghost);
        saw_fruit |= game->status.fruit;
        game_end_tick(game);
    }
    for (int i = 0; i < setup->program_count; i++)
        if (observer.programs[i].program)
            close_program(&observer.programs[i], observation, i);
    observation->fruit_games += saw_fruit;
    result->player_failure = player_failure_of(&match, player);
    if (match.maze->ghost_count)
        search_end_game(&observation->search, result, game, false);
    player_free(player);
    free(observer.programs);
    free(game);
    free(codes);
    scheduled_game_close(&match, observation->search.tournament, number);
}

Jobs observation_init(Observation *observation, const Tournament *tournament) {
    const Entrant *const team = tournament->entrants.items[0];
    *observation = (Observation){.programs = xcalloc(team->files.count, sizeof(ObservedProgram)),
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < team->files.count; i++) {
        observation->programs[i].asserts =
            xcalloc(team->programs[i]->asserts.count + 1, sizeof(OccurrenceCount));
        if (entrant_is_first_use(team, i))
            observation->programs[i].flow = flow_analyse(team->programs[i]);
    }
    Jobs jobs = search_init(&observation->search, tournament, NULL);
    jobs.run = observe_game;
    jobs.context = observation;
    return jobs;
}

void observation_free(Observation *observation) {
    for (size_t i = 0; i < observation->search.tournament->entrants.items[0]->files.count; i++) {
        tally_free(&observation->programs[i].tally);
        free(observation->programs[i].asserts);
        free(observation->programs[i].flow);
    }
    free(observation->programs);
    search_free(&observation->search);
}
