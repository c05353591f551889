#include "testing/observation.h"

#include <string.h>

#include "analysis/circling.h"
#include "base/interrupt.h"
#include "stops/assert_tests.h"
#include "testing/choices.h"

/* The latest run that spent its budget. The next often takes the same path. */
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
    ObservedProgram watched;
    AssertTests *asserts; /* null if it has none */
    Set near_asserts, near_events;
    bool has_circled;
    Overrun overrun;
} Subject;

typedef struct {
    Game *game;
    size_t number;
    Subject *subjects;
} GameObserver;

static Example example_now(const GameObserver *watcher) {
    const Maze *const maze = watcher->game->setup.maze;
    return (Example){maze->ghost_count, maze->width * maze->height, moment_of(watcher->game),
                     watcher->number};
}

static void sight(const GameObserver *watcher, Sightings *sightings, Occurrence occurrence) {
    if (sightings->times++)
        return;
    sightings->games = 1;
    sightings->smallest = example_now(watcher);
    sightings->smallest.occurrence = occurrence;
}

static bool is_reported_from_row(EventId event) {
    return events[event].reporting == REPORT_ALWAYS || events[event].reporting == REPORT_IF_USUAL;
}

/* Tests the events that come from their rows alone: at the end of a run, or else at the next instruction.
 * Those that follow kinds are not tested here, because shadow_step() has named any that happens. */
static void note_events(const GameObserver *watcher, Subject *subject, bool has_ended, int pc) {
    const EventContext context = event_context(watcher->game, watcher->game->status.running, subject->code);
    for (EventId id = 0; id < EVENT_COUNT; id++) {
        const Event *const event = &events[id];
        const bool is_due = has_ended ? event->time == AT_RUN_END
                                      : event->traps && event->traps(&subject->program->code[pc], pc);
        Occurrence occurrence;
        if (is_reported_from_row(id) && !event->follows_kinds && is_due &&
            event_happens(id, &context, &occurrence))
            sight(watcher,
                  tally_sightings(&subject->watched.tally, id, has_ended ? pc : occurrence.pc, false),
                  occurrence);
    }
}

static Set addresses_with_events(const Program *program) {
    Set addresses = {{0}};
    for (EventId id = 0; id < EVENT_COUNT; id++)
        for (int pc = 0; pc < program->length && is_reported_from_row(id) && !events[id].follows_kinds; pc++)
            if (events[id].traps && events[id].traps(&program->code[pc], pc))
                set_add(&addresses, pc);
    return addresses;
}

static void note_failed_asserts(const GameObserver *watcher, Subject *subject, const Cpu *cpu,
                                const FailedAsserts *failed) {
    for (size_t i = 0; i < failed->count; i++) {
        const size_t index = failed->items[i];
        sight(watcher, &subject->watched.asserts[index],
              (Occurrence){.value = cpu->cells[subject->program->asserts.items[index].pointer]});
    }
}

/* A run that never went round a loop is counted at its last instruction. */
static void note_overrun(const GameObserver *watcher, Subject *subject, const Cpu *cpu, const RunPath *path) {
    Overrun *const latest = &subject->overrun;
    if (!latest->is_known || memcmp(&latest->path, path, sizeof *path) != 0) {
        *latest = (Overrun){.is_known = true, .path = *path, .loop = find_loop(subject->flow, path)};
    }
    const int pc = latest->loop.head == NO_LOOP ? path->addresses[BUDGET - 1] : latest->loop.head;
    Sightings *const sightings = tally_sightings(&subject->watched.tally, EVENT_BUDGET, pc, cpu->asked);
    sight(watcher, sightings, (Occurrence){0});
    if (sightings->times == 1)
        sightings->smallest.loop = latest->loop;
}

static void note_end(const GameObserver *watcher, Subject *subject, const Cpu *cpu, const RunPath *path) {
    Tally *const tally = &subject->watched.tally;
    const int last = path->addresses[cpu->steps - 1];
    note_events(watcher, subject, true, last);
    if (cpu->end == RUN_BUDGET)
        note_overrun(watcher, subject, cpu, path);
    if (is_fault(cpu->end))
        sight(watcher, tally_sightings(tally, EVENT_FAULT, last, cpu->asked),
              (Occurrence){.value = cpu->end});
}

static void watch_steps(const GameObserver *watcher, Subject *subject, ObservedRun *run) {
    Game *const game = watcher->game;
    Cpu *const cpu = &game->ghosts[game->status.running].cpu;
    Tally *const tally = &subject->watched.tally;
    Shadow shadow = {0};
    RunPath path = {{0}};
    while (cpu->end == RUN_GOING) {
        const int pc = path.addresses[cpu->steps] = cpu->pc;
        const Instruction *const instruction = &subject->program->code[pc];
        const Occurrence misuse = shadow_step(&shadow, subject->program, cpu, &game->view);
        if (misuse.check != NO_CHECK) /* it is the cause of any other event here */
            sight(watcher, tally_sightings(tally, misuse.check, misuse.pc, false), misuse);
        else if (set_has(&subject->near_events, pc))
            note_events(watcher, subject, false, pc);
        if (set_has(&subject->near_asserts, pc))
            note_failed_asserts(watcher, subject, cpu, test_asserts_before(subject->asserts, game));
        if (is_interrupt(instruction, INT_REQUEST) && cpu->cells[CELL_A] < DIRECTION_COUNT)
            run->request = pc;
        cpu_step(cpu, subject->code, &game->view);
        tally->executions[pc]++;
        set_add(&run->features[FEATURE_RAN], pc);
        if (is_branch(instruction))
            set_add(&run->features[cpu->pc == pc + 1 ? FEATURE_FELL : FEATURE_JUMPED], pc);
        if (cpu->pc != pc + 1)
            sight(watcher, &tally->jumps[pc], (Occurrence){0});
        if (set_has(&subject->near_asserts, pc))
            note_failed_asserts(watcher, subject, cpu, test_asserts_after(subject->asserts, game, pc));
    }
    path.addresses[BUDGET] = cpu->pc;
    note_end(watcher, subject, cpu, &path);
}

static void watch_run(const GameObserver *watcher, int ghost) {
    Game *const game = watcher->game;
    Subject *const subject = &watcher->subjects[setup_first_use(&game->setup, game_program(game, ghost))];
    Tally *const tally = &subject->watched.tally;
    game_begin_run(game, ghost);
    ObservedRun run = {game->ghosts[ghost].cpu, .request = -1};
    if (ghost < FIRST_GHOSTS && !subject->has_circled && may_see_circling(game, ghost)) {
        const int loop = circling_length(game, ghost, subject->code);
        tally->still_games = 1;
        subject->has_circled = loop;
        if (loop)
            sight(watcher, tally_sightings(tally, EVENT_CIRCLING, 0, false), (Occurrence){.value = loop});
    }
    tally->runs++;
    watch_steps(watcher, subject, &run);
    run.end = example_now(watcher);
    tally_choice(tally, game, subject->code, &run);
    game_end_run(game, ghost);
}

static void open_subject(Subject *subject, const Setup *setup, int index, const Code *code,
                         const Flow *flow) {
    const Program *const program = setup->programs[index];
    subject->program = program;
    subject->code = code;
    subject->flow = flow;
    subject->watched.asserts = xcalloc(program->asserts.count + 1, sizeof(Sightings));
    subject->asserts = assert_tests_new(setup, index);
    subject->near_events = addresses_with_events(program);
    subject->near_asserts = assert_tests_addresses(subject->asserts);
}

static void close_subject(Subject *subject, Observation *watch, int index) {
    pthread_mutex_lock(&watch->lock);
    tally_add(&watch->programs[index].tally, &subject->watched.tally);
    for (size_t i = 0; i < subject->program->asserts.count; i++)
        sightings_add(&watch->programs[index].asserts[i], &subject->watched.asserts[i]);
    pthread_mutex_unlock(&watch->lock);
    assert_tests_free(subject->asserts);
    tally_free(&subject->watched.tally);
    free(subject->watched.asserts);
}

static void watch_game(void *context, size_t number) {
    Observation *const watch = context;
    Match match;
    scheduled_game_open(&match, watch->search.tournament, 0, number);
    const Setup *const setup = &match.setup;
    SearchResult *const finding = search_begin_game(&watch->search, &match, number);
    Code *const codes = game_decode(setup, (Printer){0});
    const GameObserver watcher = {game_new(setup), number,
                                  xcalloc((size_t)setup->program_count, sizeof(Subject))};
    Game *const game = watcher.game;
    Player *const player = match_player(&match, game, &interrupted);
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            open_subject(&watcher.subjects[i], setup, i, &codes[i], watch->programs[i].flow);
    bool saw_fruit = false;
    while (match.maze->ghost_count && !game_over(game) && !interrupted && game_open_tick(game, player)) {
        for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
            watch_run(&watcher, ghost);
        saw_fruit |= game->status.fruit;
        game_end_tick(game);
    }
    for (int i = 0; i < setup->program_count; i++)
        if (watcher.subjects[i].program)
            close_subject(&watcher.subjects[i], watch, i);
    watch->fruit_games += saw_fruit;
    finding->player_failure = player_failure_of(&match, player);
    if (match.maze->ghost_count)
        search_end_game(&watch->search, finding, game, false);
    player_free(player);
    free(watcher.subjects);
    free(game);
    free(codes);
    scheduled_game_close(&match, watch->search.tournament, number);
}

Jobs observation_init(Observation *watch, const Tournament *tournament) {
    const Entrant *const team = tournament->entrants.items[0];
    *watch = (Observation){.programs = xcalloc(team->files.count, sizeof(ObservedProgram)),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < team->files.count; i++) {
        watch->programs[i].asserts = xcalloc(team->programs[i]->asserts.count + 1, sizeof(Sightings));
        if (entrant_is_first_use(team, i))
            watch->programs[i].flow = flow_analyse(team->programs[i]);
    }
    Jobs jobs = search_init(&watch->search, tournament, NULL);
    jobs.run = watch_game;
    jobs.context = watch;
    return jobs;
}

void observation_free(Observation *watch) {
    for (size_t i = 0; i < watch->search.tournament->entrants.items[0]->files.count; i++) {
        tally_free(&watch->programs[i].tally);
        free(watch->programs[i].asserts);
        free(watch->programs[i].flow);
    }
    free(watch->programs);
    search_free(&watch->search);
}
