/* Seeded properties of time travel, against a game that is played straight with no history at all. */
#include <string.h>

#include "tests/support/support.h"
#include "timeline/effect.h"

enum { ROOMY = 64 * MEGABYTE, TINY = 12000, MAX_HITS = 150 };

typedef struct {
    Random random;
    Match *match;
    Console *console;
    Session *session;
} World;

static World world_new(int seed, size_t cap) {
    static const char *const players[] = {"cautious", "greedy", "random", "tests/bench/workloads/wander.gcc",
                                          "none"};
    World world = {.random = random_stream((uint64_t)seed, 1)};
    const char *const player = players[seed % (int)COUNT(players)];
    char *const ghosts[] = {random_ghost(&world.random), random_ghost(&world.random)};
    char *const maze = xformat("random:9x7:%d:%d", seed, 1 + seed % 6);
    world.match =
        match_of(maze, strchr(player, '/') ? source_path(player) : player, (const char *const *)ghosts, 2);
    world.match->setup.until = 9000;
    world.console = console_new(world.match, true, cap, (FrontEnd){0});
    world.session = world.console->session;
    History *const history = &world.session->timeline->history;
    history->closest = history->interval = history->next_work =
        500; /* or games so short would have no snapshots */
    free(maze);
    free(ghosts[0]);
    free(ghosts[1]);
    return world;
}

typedef struct {
    Game *game;
    Player *player;
    Code *codes;
} Straight;

static Straight straight_new(const Match *match) {
    Game *const game = game_new(&match->setup);
    return (Straight){game, match_player(match, game, NULL), game_decode(&match->setup, (Printer){0})};
}

static void straight_free(Straight straight) {
    player_free(straight.player);
    free(straight.codes);
    free(straight.game);
}

static void next_moment(Straight straight) {
    Game *const game = straight.game;
    const int running = game->status.running;
    if (running != NO_GHOST && is_running(game, running)) {
        cpu_step(&game->ghosts[running].cpu, &straight.codes[running % 2], &game->view);
        if (!is_running(game, running))
            game_end_run(game, running);
        return;
    }
    if (running == NO_GHOST)
        game_open_tick(game, straight.player);
    const int next = game_next_due(game, running == NO_GHOST ? 0 : running + 1);
    if (next == NO_GHOST)
        game_end_tick(game);
    else
        game_begin_run(game, next);
}

/* Returns the events on the way. */
static unsigned assert_as_if_straight(const World *world) {
    const Timeline *const timeline = world->session->timeline;
    const Straight straight = straight_new(world->match);
    unsigned events = 0;
    for (size_t change = 0; is_before(moment_of(straight.game), session_now(world->session));) {
        next_moment(straight);
        events |= straight.game->status.events;
        while (change < timeline->changes.count &&
               same_moment(timeline->changes.items[change].moment, moment_of(straight.game)))
            change_apply(&timeline->changes.items[change++], straight.game);
    }
    assert_same_game(straight.game, session_game(world->session));
    straight_free(straight);
    return events;
}

static void run_one_of(World *world, const char *const *patterns, size_t count) {
    char *const command = random_command(&world->random, patterns, count);
    console_enter(world->console, command);
    free(command);
}

static void wander(size_t cap, bool changing) {
    static const char *const commands[] = {
        "step",
        "step 1%d%d",
        "next 1%d",
        "finish",
        "move 1%d",
        "continue",
        "until",
        "reverse-step",
        "reverse-step 1%d%d",
        "reverse-next 1%d",
        "reverse-finish",
        "reverse-move 1%d",
        "reverse-continue",
        "goto %t",
        "goto %t",
        "goto %t:end",
        "goto end",
        "ghost %d",
        "why",
        "origin a",
        "tbreak *%d if a == %d",
        "info profile",
        /* These change the game. */
        "set var a = %d",
        "set var [%d] = %d",
        "set var pc = %d",
        "set var $request = %d",
        "place ghost 0 1,1 %d",
        "place lambdaman 3,3",
        "set var $lives = 5",
    };
    unsigned events = 0;
    bool thinned = false;
    for (int seed = 0; seed < 30; seed++) {
        World world = world_new(seed, cap);
        for (int i = 0; i < 40; i++) {
            run_one_of(&world, commands, COUNT(commands) - (changing ? 0 : 7));
            events |= assert_as_if_straight(&world);
            assert_true(timeline_bytes(world.session->timeline) <= cap);
        }
        thinned |= world.session->timeline->history.interval > world.session->timeline->history.closest;
        console_free(world.console);
    }
    assert_true(events & EVENT_DEATH && events & EVENT_FRIGHT && events & EVENT_EATEN);
    assert_true(thinned == (cap == TINY));
}

static void any_motions_reach_the_straight_state(void **state) {
    (void)state;
    wander(ROOMY, false);
}

static void they_do_under_a_tiny_cap(void **state) {
    (void)state;
    wander(TINY, false);
}

static void they_do_after_changes(void **state) {
    (void)state;
    wander(ROOMY, true);
    wander(TINY, true);
}

static void each_motion_is_undone_by_its_reverse(void **state) {
    (void)state;
    static const Motion motions[] = {MOTION_STEP, MOTION_NEXT, MOTION_MOVE};
    for (int seed = 0; seed < 60; seed++) {
        World world = world_new(seed, TINY);
        for (size_t i = 0; i < COUNT(motions); i++) {
            const int count = 1 + random_below(&world.random, motions[i] == MOTION_MOVE ? 9 : 200);
            session_jump_to_tick(world.session, 500);
            const Moment before = session_now(world.session);
            if (session_move(world.session, motions[i], false, count) != ARRIVED)
                continue;
            assert_true(is_before(before, session_now(world.session)));
            session_move(world.session, motions[i], true, count);
            assert_true(same_moment(before, session_now(world.session)));
        }
        console_free(world.console);
    }
}

typedef LIST(int64_t) Visits;

static int64_t visit(Moment moment, int number) {
    return moment_rank(moment) * 16 + number;
}

static int compare_visits(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void assert_same_visits(Visits a, Visits b) {
    assert_int_equal(a.count, b.count);
    if (!a.items || !b.items)
        return;
    qsort(a.items, a.count, sizeof(int64_t), compare_visits);
    qsort(b.items, b.count, sizeof(int64_t), compare_visits);
    assert_memory_equal(a.items, b.items, a.count * sizeof(int64_t));
}

/* Backwards, a watch stops one step sooner, so that step is added back. */
static Visits collect(Session *session, bool backward, Moment last) {
    Visits visits = {0};
    while ((backward || visits.count < MAX_HITS) &&
           session_move(session, MOTION_CONTINUE, backward, 1) == ARRIVED_AT_STOP)
        for (size_t i = 0; i < session->hits.count; i++) {
            Moment moment = session_now(session);
            moment.step +=
                backward && stop_is_watch(stops_find(&session->stops, session->hits.items[i].number));
            if (!is_before(last, moment))
                PUSH(visits, visit(moment, session->hits.items[i].number));
        }
    return visits;
}

static const char *const stop_patterns[] = {
    "break *%d",
    "break *%d if a == %d",
    "break *%d ghost 0 if a > b",
    "break *%d if $tick > %t && [%d] != 1",
    "break *%d if [a] == %d || c == 1",
    "watch [%d]",
    "watch [%d] if a < 9",
    "watch [1] if [1] == %d",
    "watch b ghost 0",
    "watch a + [%d]",
    "watch [c]",
    "rwatch [%d]",
    "awatch c if a == %d",
    "awatch [%d]",
    /* The naive search below does not know these. */
    "catch budget",
    "catch fault if $tick > %t",
    "catch overruled",
    "catch wrap",
    "catch uninit",
    "catch int 7 if a < %d",
    "catch death",
    "catch eaten",
    "catch fright",
};

static void reverse_continue_visits_the_stops_of_continue(void **state) {
    (void)state;
    size_t total = 0;
    for (int seed = 0; seed < 150; seed++) {
        World world = world_new(seed, seed % 2 ? TINY : ROOMY);
        for (int i = 0; i <= seed % 3; i++)
            run_one_of(&world, stop_patterns, COUNT(stop_patterns));
        session_restart(world.session);
        const Visits forwards = collect(world.session, false, END_OF_TIME);
        const Moment last = session_now(world.session);
        const bool ended = game_over(session_game(world.session));
        session_jump(world.session, at_moment((Moment){last.tick, last.ghost, last.step + 1}));
        Visits backwards = collect(world.session, true, last);
        for (size_t i = 0; ended && i < forwards.count;
             i++) /* nothing comes after the end, to go back from */
            if (forwards.items[i] / 16 == moment_rank(last))
                PUSH(backwards, forwards.items[i]);
        assert_same_visits(forwards, backwards);
        total += forwards.count;
        free(forwards.items);
        free(backwards.items);
        console_free(world.console);
    }
    assert_true(total > 3000);
}

static int64_t value_in(const Expr *expr, const Game *game, int ghost) {
    Evaluation evaluation = evaluation_of(game, ghost);
    return expr ? expr_value(expr, &evaluation) : 1;
}

/* Tests every stop at every moment, with no trap, guard or gate. */
static Visits search_naively(const World *world, Moment last) {
    const Stops *const stops = &world->session->stops;
    const Straight straight = straight_new(world->match);
    const Game *const game = straight.game;
    Visits visits = {0};
    while (is_before(moment_of(game), last)) {
        int64_t before[8] = {0};
        const int was_running = game->status.running;
        const Effect effect = was_running != NO_GHOST && is_running(game, was_running)
                                  ? effect_of(game, was_running)
                                  : (Effect){0};
        for (size_t i = 0; i < stops->list.count && was_running != NO_GHOST; i++)
            before[i] = value_in(stops->list.items[i]->watched, game, was_running);
        next_moment(straight);
        const int ghost = game->status.running;
        for (size_t i = 0; i < stops->list.count && ghost != NO_GHOST && ghost % 2 == 0; i++) {
            const Stop *const stop = stops->list.items[i];
            const bool changed =
                stop->kind != STOP_RWATCH && before[i] != value_in(stop->watched, game, ghost);
            const bool read = stop->watched && stop->kind != STOP_WATCH &&
                              set_meets(&effect.reads, &stop->watched->uses.cells);
            const bool due = stop->watched
                                 ? ghost == was_running && (changed || read)
                                 : is_running(game, ghost) && game->ghosts[ghost].cpu.pc == stop->address;
            if (due && (stop->ghost == ANY_GHOST || stop->ghost == ghost) &&
                value_in(stop->condition, game, ghost))
                PUSH(visits, visit(moment_of(game), stop->number));
        }
    }
    straight_free(straight);
    return visits;
}

static void traps_and_guards_miss_no_stop(void **state) {
    (void)state;
    size_t total = 0;
    for (int seed = 0; seed < 200; seed++) {
        World world = world_new(seed, ROOMY);
        for (int i = 0; i <= seed % 3; i++)
            run_one_of(&world, stop_patterns, 14);
        session_restart(world.session);
        const Visits found = collect(world.session, false, END_OF_TIME);
        const Visits expected = search_naively(&world, session_now(world.session));
        assert_same_visits(found, expected);
        total += found.count;
        free(found.items);
        free(expected.items);
        console_free(world.console);
    }
    assert_true(total > 3000);
}

static void interrupt_now(void *context, const Game *game) {
    (void)game;
    *(atomic_int *)context = 1;
}

static void an_interrupt_leaves_a_true_moment(void **state) {
    (void)state;
    World world = world_new(4, ROOMY); /* with no Lambda-Man, the game is long enough */
    atomic_int flag = 0;
    session_jump(world.session, at_moment(END_OF_TIME));
    assert_true(console_enter(world.console, "break *0 if $tick == 1"));
    world.session->timeline->attention = (Attention){&flag, interrupt_now, &flag};
    for (int backward = 1; backward >= 0; backward--) {
        flag = 0;
        world.session->timeline->ticks_played = 250;
        assert_int_equal(session_move(world.session, MOTION_CONTINUE, backward, 1), INTERRUPTED);
        assert_as_if_straight(&world);
        session_jump(world.session, insisting(at_moment(world.session->start)));
    }
    console_free(world.console);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_motions_reach_the_straight_state),
        cmocka_unit_test(they_do_under_a_tiny_cap),
        cmocka_unit_test(they_do_after_changes),
        cmocka_unit_test(each_motion_is_undone_by_its_reverse),
        cmocka_unit_test(reverse_continue_visits_the_stops_of_continue),
        cmocka_unit_test(traps_and_guards_miss_no_stop),
        cmocka_unit_test(an_interrupt_leaves_a_true_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
