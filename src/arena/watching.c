#include "arena/watching.h"

#include "analysis/circling.h"
#include "arena/choices.h"
#include "base/interrupt.h"
#include "stops/asserts.h"

/* One program in one game. */
typedef struct {
    const Program *program;
    const Code *code;
    Watched watched;
    LIST(Stop *) asserts;
    Set near_asserts; /* the addresses before or after which one is tested */
} Subject;

typedef struct {
    Game *game;
    size_t number;
    Subject *subjects;
} Watcher;

static Example example_now(const Watcher *watcher) {
    const Maze *const maze = watcher->game->setup.maze;
    return (Example){maze->ghost_count, maze->width * maze->height, moment_of(watcher->game),
                     watcher->number};
}

static void sight(const Watcher *watcher, Sightings *sightings, Slip slip) {
    if (sightings->times++)
        return;
    sightings->games = 1;
    sightings->smallest = example_now(watcher);
    sightings->smallest.slip = slip;
}

static Sight sight_of(CheckId check) {
    switch (check) {
    case CHECK_WRONG_KIND: return SIGHT_WRONG_KIND;
    case CHECK_BAD_DIRECTION: return SIGHT_BAD_DIRECTION;
    case CHECK_MIXED_AXES: return SIGHT_MIXED_AXES;
    case CHECK_WRAPPED_COMPARE: return SIGHT_WRAPPED_COMPARE;
    default: return SIGHT_MISREAD_SIGN;
    }
}

/* `from` is the instruction that has just been executed, or -1 before one. */
static void test_asserts(const Watcher *watcher, Subject *subject, int from) {
    const int ghost = watcher->game->status.running;
    const Cpu *const cpu = &watcher->game->ghosts[ghost].cpu;
    for (size_t i = 0; i < subject->asserts.count; i++) {
        const Stop *const stop = subject->asserts.items[i];
        Evaluation evaluation = evaluation_of(watcher->game, ghost);
        const bool passed = from < 0
                                ? assert_is_before(stop, cpu)
                                : assert_was_passed(stop->assert, &subject->program->code[from], from, cpu);
        if (passed && (expr_value(stop->condition, &evaluation) || evaluation.error))
            sight(watcher, &subject->watched.asserts[i], (Slip){0});
    }
}

/* When each backward jump was first and last taken in a run, in steps from 1. */
typedef struct {
    uint16_t first[MAX_INSTRUCTIONS], last[MAX_INSTRUCTIONS];
} Turns;

/* The loop that went on the longest. One that goes round by a return comes second to any other. */
static int longest_loop(const Turns *turns, const Program *program) {
    int best = 0;
    int best_span = -1;
    for (int pc = 0; pc < program->length; pc++) {
        const bool is_plain =
            !is_computed_jump(&program->code[pc]) && program->positions[pc].form != FORM_CALL;
        const int span = (turns->last[pc] - turns->first[pc]) * (is_plain ? 2 : 1);
        if (turns->first[pc] && span >= best_span) {
            best = pc;
            best_span = span;
        }
    }
    return best;
}

static void note_end(const Watcher *watcher, Subject *subject, const Cpu *cpu, int last, const Turns *turns) {
    Tally *const tally = &subject->watched.tally;
    if (cpu->end == RUN_BUDGET)
        sight(watcher,
              &tally->sightings[cpu->asked ? SIGHT_BUDGET : SIGHT_SILENT_BUDGET]
                               [longest_loop(turns, subject->program)],
              (Slip){0});
    if (is_fault(cpu->end))
        sight(watcher, &tally->sightings[cpu->asked ? SIGHT_FAULT : SIGHT_SILENT_FAULT][last],
              (Slip){.value = cpu->end});
}

static void watch_steps(const Watcher *watcher, Subject *subject, WatchedRun *run) {
    Game *const game = watcher->game;
    Cpu *const cpu = &game->ghosts[game->status.running].cpu;
    Tally *const tally = &subject->watched.tally;
    Shadow shadow = {0};
    Turns turns = {0};
    int pc = 0;
    while (cpu->end == RUN_GOING) {
        pc = cpu->pc;
        const Instruction *const instruction = &subject->program->code[pc];
        const bool near_assert = set_has(&subject->near_asserts, pc);
        const Slip slip = shadow_step(&shadow, subject->program, cpu, &game->view);
        if (slip.check != CHECK_COUNT)
            sight(watcher, &tally->sightings[sight_of(slip.check)][slip.pc], slip);
        if (near_assert)
            test_asserts(watcher, subject, -1);
        if (is_interrupt(instruction, INT_REQUEST) && cpu->cells[CELL_A] < DIRECTION_COUNT)
            run->request = pc;
        cpu_step(cpu, subject->code, &game->view);
        tally->executions[pc]++;
        set_add(&run->traits[TRAIT_RAN], pc);
        if (is_branch(instruction))
            set_add(&run->traits[cpu->pc == pc + 1 ? TRAIT_FELL : TRAIT_JUMPED], pc);
        if (cpu->pc != pc + 1)
            sight(watcher, &tally->sightings[SIGHT_JUMP][pc], (Slip){0});
        if (cpu->pc <= pc && cpu->end != RUN_HALTED) {
            turns.first[pc] = turns.first[pc] ? turns.first[pc] : cpu->steps;
            turns.last[pc] = cpu->steps;
        }
        if (near_assert)
            test_asserts(watcher, subject, pc);
    }
    note_end(watcher, subject, cpu, pc, &turns);
}

static void watch_run(const Watcher *watcher, int ghost) {
    Game *const game = watcher->game;
    Subject *const subject = &watcher->subjects[setup_first_use(&game->setup, game_program(game, ghost))];
    Tally *const tally = &subject->watched.tally;
    game_begin_run(game, ghost);
    WatchedRun run = {game->ghosts[ghost].cpu, .request = -1};
    if (ghost < FIRST_GHOSTS && !tally->sightings[SIGHT_CIRCLING][0].times && may_see_circling(game, ghost)) {
        const int loop = circling_length(game, ghost, subject->code);
        tally->still_games = 1;
        if (loop)
            sight(watcher, &tally->sightings[SIGHT_CIRCLING][0], (Slip){.value = loop});
    }
    tally->runs++;
    watch_steps(watcher, subject, &run);
    run.end = example_now(watcher);
    tally_choice(tally, game, subject->code, &run);
    game_end_run(game, ghost);
}

static void open_subject(Subject *subject, const Setup *setup, int index, const Code *code) {
    const Program *const program = setup->programs[index];
    subject->program = program;
    subject->code = code;
    subject->watched.asserts = xcalloc(program->asserts.count + 1, sizeof(Sightings));
    for (size_t i = 0; i < program->asserts.count; i++) {
        Stop *const stop = assert_stop(setup, index, &program->asserts.items[i]);
        PUSH(subject->asserts, stop);
        for (int pc = 0; pc < program->length; pc++)
            if (set_has(&stop->addresses, pc) || assert_follows(stop->assert, pc))
                set_add(&subject->near_asserts, pc);
    }
}

static void close_subject(Subject *subject, Watch *watch, int index) {
    pthread_mutex_lock(&watch->lock);
    tally_add(&watch->programs[index].tally, &subject->watched.tally);
    for (size_t i = 0; i < subject->asserts.count; i++) {
        sightings_add(&watch->programs[index].asserts[i], &subject->watched.asserts[i]);
        stop_free(subject->asserts.items[i]);
    }
    pthread_mutex_unlock(&watch->lock);
    free(subject->asserts.items);
    free(subject->watched.asserts);
}

static void watch_game(void *context, size_t number) {
    Watch *const watch = context;
    Match match;
    fixture_open(&match, watch->search.tournament, 0, number);
    const Setup *const setup = &match.setup;
    Finding *const finding = search_begin_game(&watch->search, &match, number);
    Code *const codes = game_decode(setup, (Printer){0});
    const Watcher watcher = {game_new(setup), number, xcalloc((size_t)setup->program_count, sizeof(Subject))};
    Game *const game = watcher.game;
    Player *const player = match_player(&match, game, &interrupted);
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            open_subject(&watcher.subjects[i], setup, i, &codes[i]);
    while (match.maze->ghost_count && !game_over(game) && !interrupted && game_open_tick(game, player)) {
        for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1))
            watch_run(&watcher, ghost);
        game_end_tick(game);
    }
    for (int i = 0; i < setup->program_count; i++)
        if (watcher.subjects[i].program)
            close_subject(&watcher.subjects[i], watch, i);
    finding->trouble = trouble_of(&match, player);
    if (match.maze->ghost_count)
        search_end_game(&watch->search, finding, game, false);
    player_free(player);
    free(watcher.subjects);
    free(game);
    free(codes);
    fixture_close(&match, watch->search.tournament, number);
}

Jobs watch_init(Watch *watch, const Tournament *tournament) {
    const Entrant *const team = tournament->entrants.items[0];
    *watch =
        (Watch){.programs = xcalloc(team->files.count, sizeof(Watched)), .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < team->files.count; i++)
        watch->programs[i].asserts = xcalloc(team->programs[i]->asserts.count + 1, sizeof(Sightings));
    Jobs jobs = search_init(&watch->search, tournament, NULL);
    jobs.run = watch_game;
    jobs.context = watch;
    return jobs;
}

void watch_free(Watch *watch) {
    for (size_t i = 0; i < watch->search.tournament->entrants.items[0]->files.count; i++)
        free(watch->programs[i].asserts);
    free(watch->programs);
    search_free(&watch->search);
}
