/* `test` tallies first and judges afterwards. This file only counts; verdict.c decides what is worth a
 * warning. Each game is one job on a thread, and has a tally of its own for each program, which is added to
 * the total when the game ends. A tally holds only sums and smallest examples, so the total does not depend
 * on the order of the games, or on the number of threads.
 *
 * What is counted, and when:
 *   before a run            circling, now and then
 *   before an instruction   the events of analysis/events.c, asserts
 *   after an instruction    coverage, the way that a branch went, asserts that lie on that way
 *   after a run             a fault, a spent budget, the events at a run's end, and the move (choices.h)
 *
 * Following the kinds of values (analysis/shadow.h) takes several times as long as all that. So it is done in
 * a second go at the run, and only for one run in FOLLOW_EVERY, and for any that passes a line which has not
 * been followed in this game. */
#include "testing/observation.h"

#include <string.h>

#include "analysis/circling.h"
#include "base/interrupt.h"
#include "stops/assert_tests.h"
#include "testing/choices.h"

/* Each game of a short test gives more samples, and the games of a long one give none after these. */
enum { FOLLOW_EVERY = 12, FOLLOWED_BAD_REQUESTS = 12, SAMPLED_GAMES = 600, MOST_SCALE = 30 };
/* Points for ghosts keep doubling, so one game with many could outweigh all the rest. */
enum { MOST_POINTS = 100000 };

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
    Sampler sampler;
    int bad_requests;
} ProgramObserver;

typedef struct {
    Game *game;
    size_t number;             /* of the game in the tournament */
    ProgramObserver *programs; /* at each program's first index in the setup */
} GameObserver;

static Example example_now(const GameObserver *observer) {
    const Maze *const maze = observer->game->setup.maze;
    const Pose pose = observer->game->view.ghosts[observer->game->status.running];
    return (Example){.ghosts = maze->ghost_count,
                     .is_forced = !has_choice(maze->exits[pose.y][pose.x], pose.direction),
                     .area = maze->width * maze->height,
                     .moment = moment_of(observer->game),
                     .game = observer->number};
}

/* Within one game, the smallest example is the first at a choice. */
static void count_occurrence(const GameObserver *observer, OccurrenceCount *seen, Occurrence occurrence) {
    if (seen->times++ && (!seen->smallest.is_forced || example_now(observer).is_forced))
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
            if ((is_plain_check(&events[id]) && can_happen_at(&events[id], program, pc)) ||
                is_interrupt(&program->code[pc], INT_REQUEST))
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
    if (same_moment(seen->smallest.moment, moment_of(observer->game)))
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

/* Returns whether the run has passed a line that has not been followed in this game. */
static bool observe_steps(const GameObserver *observer, ProgramObserver *own) {
    Game *const game = observer->game;
    Cpu *const cpu = &game->ghosts[game->status.running].cpu;
    Tally *const tally = &own->observed.tally;
    Set watched = own->event_addresses;
    RunPath path;
    bool is_new = false;
    int request = -1;
    set_join(&watched, &own->assert_addresses);
    while (cpu->end == RUN_GOING) {
        const int pc = path.addresses[cpu->steps] = cpu->pc;
        tally->executions[pc]++;
        is_new |= !tally->followed[pc];
        if (!set_has(&watched, pc)) {
            cpu_step(cpu, own->code, &game->view);
            continue;
        }
        if (set_has(&own->event_addresses, pc))
            note_events(observer, own, false, pc);
        if (set_has(&own->assert_addresses, pc))
            note_failed_asserts(observer, own, cpu, test_asserts_before(own->asserts, game));
        if (is_interrupt(&own->program->code[pc], INT_REQUEST) && cpu->cells[CELL_A] < DIRECTION_COUNT)
            request = pc;
        else if (is_interrupt(&own->program->code[pc], INT_REQUEST))
            is_new |= own->bad_requests++ < FOLLOWED_BAD_REQUESTS;
        cpu_step(cpu, own->code, &game->view);
        if (set_has(&own->assert_addresses, pc))
            note_failed_asserts(observer, own, cpu, test_asserts_after(own->asserts, game, pc));
    }
    path.steps = cpu->steps;
    path.addresses[cpu->steps] = cpu->pc;
    note_end(observer, own, cpu, &path);
    if (request >= 0 && !example_now(observer).is_forced)
        tally->requests[request]++;
    return is_new;
}

/* Makes the run again. It ends as it did before. */
static void follow_kinds(const GameObserver *observer, ProgramObserver *own, const Cpu *before) {
    Game *const game = observer->game;
    Cpu *const cpu = &game->ghosts[game->status.running].cpu;
    Tally *const tally = &own->observed.tally;
    Shadow shadow = {0};
    for (*cpu = *before; cpu->end == RUN_GOING;) {
        const int pc = cpu->pc;
        const Occurrence misuse = shadow_step(&shadow, own->program, cpu, &game->view);
        if (misuse.check != NO_CHECK)
            count_occurrence(observer, tally_symptom(tally, misuse.check, misuse.pc, false), misuse);
        if (is_interrupt(&own->program->code[pc], INT_REQUEST) && cpu->cells[CELL_A] >= DIRECTION_COUNT &&
            !shadow.cells[CELL_A].is_literal)
            set_add(&tally->computed_bad_requests, pc);
        tally->followed[pc]++;
        cpu_step(cpu, own->code, &game->view);
        if (cpu->pc != pc + 1)
            count_occurrence(observer, &tally->jumps[pc], (Occurrence){0});
    }
}

static void observe_run(const GameObserver *observer, int ghost) {
    Game *const game = observer->game;
    ProgramObserver *const own =
        &observer->programs[setup_first_use(&game->setup, game_program(game, ghost))];
    Tally *const tally = &own->observed.tally;
    game_begin_run(game, ghost);
    const Cpu before = game->ghosts[ghost].cpu;
    if (ghost < FIRST_GHOSTS && !own->has_circled && may_see_circling(game, ghost)) {
        const int length = circling_length(game, ghost, own->code);
        tally->still_games = 1;
        own->has_circled = length > 0;
        if (own->has_circled)
            count_occurrence(observer, tally_symptom(tally, EVENT_CIRCLING, 0, false),
                             (Occurrence){.value = length});
    }
    tally->runs++;
    const bool is_new = observe_steps(observer, own);
    if (is_new || random_below(&own->sampler.random, FOLLOW_EVERY) == 0)
        follow_kinds(observer, own, &before);
    const Example end = example_now(observer);
    tally->lengths[end.moment.step]++;
    keep_dearer(&tally->dearest[0], &end);
    tally_choice(tally, game);
    sampler_offer(&own->sampler, game, &before, &end);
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
static void close_program(const GameObserver *observer, Observation *observation, int index) {
    ProgramObserver *const own = &observer->programs[index];
    for (int source = 0; source < POINT_SOURCES; source++)
        own->observed.tally.points[source] = (double)MIN(observer->game->status.points[source], MOST_POINTS);
    if (observer->number < SAMPLED_GAMES)
        sampler_finish(&own->sampler, &observer->game->setup, own->code,
                       &observation->programs[index].samples_by_game[observer->number]);
    pthread_mutex_lock(&observation->lock);
    tally_add(&observation->programs[index].tally, &own->observed.tally);
    for (size_t i = 0; i < own->program->asserts.count; i++)
        add_occurrences(&observation->programs[index].asserts[i], &own->observed.asserts[i]);
    pthread_mutex_unlock(&observation->lock);
    assert_tests_free(own->asserts);
    tally_free(&own->observed.tally);
    free(own->observed.asserts);
}

static Sampler sampler_for(const Tournament *tournament, size_t game) {
    const size_t scale = MAX(SAMPLED_GAMES / tournament->scheduled_games.count, 1);
    return (Sampler){.random = random_stream(0, game),
                     .scale = game < SAMPLED_GAMES ? (int)MIN(scale, MOST_SCALE) : 0};
}

static void count_eaten(const GameObserver *observer) {
    const Game *const game = observer->game;
    for (int ghost = 0; game->status.happened & HAPPENED_EATEN && ghost < game->view.ghost_count; ghost++)
        observer->programs[setup_first_use(&game->setup, game_program(game, ghost))]
            .observed.tally.times_eaten += game_met(game, ghost);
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
        if (setup_first_use(setup, setup->programs[i]) == i) {
            open_program(&observer.programs[i], setup, i, &codes[i], observation->programs[i].flow);
            observer.programs[i].sampler = sampler_for(observation->search.tournament, number);
        }
    bool saw_fruit = false;
    while (match.maze->ghost_count && !game_over(game) && !interrupted && game_open_tick(game, player)) {
        for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
            observe_run(&observer, ghost);
        saw_fruit |= game->status.fruit;
        game_end_tick(game);
        count_eaten(&observer);
    }
    for (int i = 0; i < setup->program_count; i++)
        if (observer.programs[i].program)
            close_program(&observer, observation, i);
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
        if (!entrant_is_first_use(team, i))
            continue;
        observation->programs[i].flow = flow_analyse(team->programs[i]);
        observation->programs[i].samples_by_game = xcalloc(SAMPLED_GAMES, sizeof(Samples));
    }
    Jobs jobs = search_init(&observation->search, tournament, NULL);
    jobs.run = observe_game;
    jobs.context = observation;
    return jobs;
}

void observation_finish(Observation *observation) {
    for (size_t i = 0; i < observation->search.tournament->entrants.items[0]->files.count; i++) {
        ObservedProgram *const observed = &observation->programs[i];
        for (size_t game = 0; observed->samples_by_game && game < SAMPLED_GAMES; game++)
            samples_join(&observed->samples, &observed->samples_by_game[game]);
    }
}

void observation_free(Observation *observation) {
    for (size_t i = 0; i < observation->search.tournament->entrants.items[0]->files.count; i++) {
        tally_free(&observation->programs[i].tally);
        free(observation->programs[i].asserts);
        free(observation->programs[i].flow);
        free(observation->programs[i].samples_by_game);
        samples_free(&observation->programs[i].samples);
    }
    free(observation->programs);
    search_free(&observation->search);
}
