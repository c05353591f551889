/* Seeded properties of time travel, against a game that is played straight with no history at all. */
#include <string.h>

#include "debug/motion.h"
#include "debug/state.h"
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
    world.console = console_of(world.match, cap, (FrontEnd){0});
    world.session = world.console->session;
    History *const history = &world.session->loaded.timeline->history;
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

/* Returns what happened on the way. */
static unsigned assert_as_if_straight(const World *world) {
    const Timeline *const timeline = world->session->loaded.timeline;
    const Straight straight = straight_new(world->match);
    unsigned happened = 0;
    for (size_t change = 0; is_before(moment_of(straight.game), session_now(world->session));) {
        next_moment(straight);
        happened |= straight.game->status.happened;
        while (change < timeline->changes.count &&
               same_moment(timeline->changes.items[change].moment, moment_of(straight.game)))
            change_apply(&timeline->changes.items[change++], straight.game);
    }
    assert_same_game(straight.game, session_game(world->session));
    straight_free(straight);
    return happened;
}

/* Each table of patterns ends with null. */
static size_t count_of(const char *const *patterns) {
    size_t count = 0;
    while (patterns[count])
        count++;
    return count;
}

/* A command may fail only because it does not suit this game or this moment. Returns whether it succeeded. */
static bool run_one_of(World *world, const char *const *patterns) {
    static const char *const excuses[] = {
        "The ghost's number must be", "The game ends before", "The game is over",       "is not running",
        "is not about to move",       "cannot be a wall",     "There is no checkpoint", "has no Lambda-Man"};
    char *const command = random_command(&world->random, patterns, count_of(patterns));
    const bool succeeded = console_execute(world->console, command);
    bool excused = succeeded;
    for (size_t i = 0; i < COUNT(excuses); i++)
        excused |= strstr(text_string(&world->console->error), excuses[i]) != NULL;
    if (!excused)
        fail_msg("%s: %s", command, text_string(&world->console->error));
    text_clear(&world->console->error);
    free(command);
    return succeeded;
}

// clang-format off
static const char *const motions[] = {
    "step", "step 1%d%d", "next 1%d", "finish", "move 1%d", "continue", "until", "until *%d", "reverse-step",
    "reverse-step 1%d%d", "reverse-next 1%d", "reverse-finish", "reverse-move 1%d", "reverse-continue", "goto %t",
    "goto %t", "goto %t:end", "goto end", "ghost %d", "why", "origin a", "tbreak *%d if a == %d", "info profile",
    "why next", "why next not %d", "whatif", "choice", "reverse-choice 1%d", NULL,
};
static const char *const changes[] = {
    "set var a = %d", "set var [%d] = %d", "set var pc = %d", "set var $request = %d", "place ghost 0 1,1 %d",
    "place lambdaman 3,3", "set var $lives = 5", "set var $square(%d + 1, %d + 1) = %d",
    "set var $square(%d + 2, 3) = fruit", "set var $fright = %d * 300", "set var $vitality = %d % 3", "set var $ldir = %d",
    "checkpoint", "restart 1 + %d / 3", NULL,
};
// clang-format on

static void wander(size_t cap, bool changing) {
    enum { SEEDS = 30, COMMANDS = 40 };
    int succeeded = 0;
    int changed = 0;
    unsigned happened = 0;
    bool thinned = false;
    for (int seed = 0; seed < SEEDS; seed++) {
        World world = world_new(seed, cap);
        for (int i = 0; i < COMMANDS; i++) {
            const bool change = changing && random_below(&world.random, 4) == 0;
            const bool ran = run_one_of(&world, change ? changes : motions);
            succeeded += ran;
            changed += ran && change;
            happened |= assert_as_if_straight(&world);
            assert_true(timeline_bytes(world.session->loaded.timeline) <= cap);
        }
        thinned |= world.session->loaded.timeline->history.interval >
                   world.session->loaded.timeline->history.closest;
        console_free(world.console);
    }
    assert_true(happened & HAPPENED_DEATH && happened & HAPPENED_FRIGHT && happened & HAPPENED_EATEN);
    assert_true(succeeded > SEEDS * COMMANDS * 3 / 4);
    assert_true(!changing || changed > SEEDS * COMMANDS / 10);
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
    enum { SEEDS = 60 };
    static const Motion kinds[] = {MOTION_STEP, MOTION_NEXT, MOTION_MOVE};
    int tried[COUNT(kinds)] = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        World world = world_new(seed, TINY);
        for (size_t i = 0; i < COUNT(kinds); i++) {
            const int count = 1 + random_below(&world.random, kinds[i] == MOTION_MOVE ? 9 : 200);
            session_goto(world.session, (Destination){{.tick = 500}, true});
            const Moment before = session_now(world.session);
            const ArrivalKind kind = session_move(world.session, kinds[i], false, count).kind;
            if (kind == ARRIVED_AT_END) /* it went less far than the count */
                continue;
            tried[i]++;
            assert_int_equal(kind, ARRIVED);
            assert_true(is_before(before, session_now(world.session)));
            session_move(world.session, kinds[i], true, count);
            assert_true(same_moment(before, session_now(world.session)));
        }
        console_free(world.console);
    }
    for (size_t i = 0; i < COUNT(kinds); i++)
        assert_true(tried[i] > SEEDS / 2);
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
    while (backward || visits.count < MAX_HITS) {
        const Arrival arrival = session_move(session, MOTION_CONTINUE, backward, 1);
        if (arrival.kind != ARRIVED_AT_STOP)
            break;
        for (size_t i = 0; i < arrival.hits->count; i++) {
            const Stop *const stop = arrival.hits->items[i].stop;
            Moment moment = session_now(session);
            moment.step += backward && is_watch(&stop->spec);
            if (!is_before(last, moment))
                PUSH(visits, visit(moment, stop->number));
        }
    }
    return visits;
}

// clang-format off
static const char *const breaks_and_watches[] = {
    "break *%d", "break *%d if a == %d", "break *%d ghost 0 if a > b", "break *%d if $tick > %t && [%d] != 1",
    "break *%d if [a] == %d || c == 1", "watch [%d]", "watch [%d] if a < 9", "watch [1] if [1] == %d",
    "watch b ghost 0", "watch a + [%d]", "watch [c]", "rwatch [%d]", "awatch c if a == %d", "awatch [%d]",
    "watch [0] + [1] + [%d]", "awatch [2] - [%d]", "watch a + b + c > %d", "watch a if b + c + d > %d",
    "watch [0] + b if b < $x", "break *%d if a + b + c > %d", "break *%d if a == $y || [b] == %d", NULL,
};
/* The naive search below does not know these. */
static const char *const catchpoints[] = {
    "catch budget", "catch fault if $tick > %t", "catch overruled", "catch wrap", "catch uninit",
    "catch int 7 if a < %d", "catch death", "catch eaten", "catch fright", NULL,
};
// clang-format on

static void reverse_continue_visits_the_stops_of_continue(void **state) {
    (void)state;
    size_t total = 0;
    for (int seed = 0; seed < 150; seed++) {
        World world = world_new(seed, seed % 2 ? TINY : ROOMY);
        for (int i = 0; i <= seed % 3; i++)
            assert_true(
                run_one_of(&world, random_below(&world.random, 5) < 3 ? breaks_and_watches : catchpoints));
        session_goto(world.session, (Destination){ORIGIN});
        const Visits forwards = collect(world.session, false, END_OF_TIME);
        const Moment last = session_now(world.session);
        const bool ended = game_over(session_game(world.session));
        session_goto(world.session, (Destination){{last.tick, last.ghost, last.step + 1}});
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
                stop->spec.kind != STOP_RWATCH && before[i] != value_in(stop->watched, game, ghost);
            const bool read = stop->watched && stop->spec.kind != STOP_WATCH &&
                              set_meets(&effect.reads, &stop->watched->uses.cells);
            const bool due = stop->watched ? ghost == was_running && (changed || read)
                                           : is_running(game, ghost) &&
                                                 set_has(&stop->addresses, game->ghosts[ghost].cpu.pc);
            if (due && stop_is_for(stop, ghost) && value_in(stop->condition, game, ghost))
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
            assert_true(run_one_of(&world, breaks_and_watches));
        session_goto(world.session, (Destination){ORIGIN});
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

// clang-format off
static const char *const filtered_catchpoints[] = {
    "catch wrap", "catch wrap if a + b + c > %d", "catch wrong-kind", "catch mixed-axes",
    "catch wrong-kind if $tick > %t", "catch wrapped-compare", NULL,
};
// clang-format on

/* The two stops that never fire open the gates of every run, and leave no instruction a guard. */
static Visits visit_catchpoints(int seed, bool unfiltered) {
    World world = world_new(seed, ROOMY);
    for (int i = 0; i <= seed % 2; i++)
        assert_true(run_one_of(&world, filtered_catchpoints));
    if (unfiltered) {
        assert_true(console_enter(world.console, "watch $steps < 0"));
        assert_true(console_enter(world.console, "break *0 if $tick >= 0 && $steps < 0"));
    }
    session_goto(world.session, (Destination){ORIGIN});
    const Visits visits = collect(world.session, false, END_OF_TIME);
    console_free(world.console);
    return visits;
}

static void guards_and_rehearsals_miss_no_event(void **state) {
    (void)state;
    size_t total = 0;
    for (int seed = 0; seed < 200; seed++) {
        const Visits found = visit_catchpoints(seed, false);
        const Visits expected = visit_catchpoints(seed, true);
        assert_same_visits(found, expected);
        total += found.count;
        free(found.items);
        free(expected.items);
    }
    assert_true(total > 1000);
}

static void interrupt_now(void *context, const Game *game) {
    (void)game;
    *(atomic_int *)context = 1;
}

static void an_interrupt_leaves_a_true_moment(void **state) {
    (void)state;
    World world = world_new(4, ROOMY); /* with no Lambda-Man, the game is long enough */
    atomic_int flag = 0;
    session_goto(world.session, (Destination){END_OF_TIME});
    assert_true(console_enter(world.console, "break *0 if $tick == 1"));
    session_listen(world.session, (Listener){0}, (ProgressHooks){&flag, interrupt_now, &flag});
    for (int backward = 1; backward >= 0; backward--) {
        flag = 0;
        world.session->loaded.timeline->ticks_played = 250;
        assert_int_equal(session_move(world.session, MOTION_CONTINUE, backward, 1).kind, INTERRUPTED);
        assert_as_if_straight(&world);
        flag = 0;
        session_goto(world.session, (Destination){session_start(world.session)});
    }
    console_free(world.console);
}

enum { SAVED_BYTES = 100 };

static void *save_nothing(Player *player, size_t *bytes) {
    (void)player;
    *bytes = SAVED_BYTES;
    return xcalloc(1, SAVED_BYTES);
}

static void assert_snapshots_at(const PlayerSnapshots *snapshots, const char *expected) {
    Text moves = {0};
    for (size_t i = 0; i < snapshots->list.count; i++)
        text_printf(&moves, "%s%d", i ? " " : "", snapshots->list.items[i].moves);
    assert_string_equal(text_string(&moves), expected);
    assert_int_equal(snapshots->bytes, snapshots->list.count * SAVED_BYTES);
    text_free(&moves);
}

/* Each move of this player is just enough work to be worth a snapshot, and there is room for five. */
static void a_players_snapshots_thin_out_and_keep_the_latest(void **state) {
    (void)state;
    static const char *const after_move[] = {"1",         "1 2",        "1 2 3",      "1 2 3 4",
                                             "1 2 3 4 5", "2 4 6",      "2 4 6",      "2 4 6 8",
                                             "2 4 6 8",   "2 4 6 8 10", "2 4 6 8 10", "4 8 12"};
    Player player = {.save = save_nothing, .latest.instructions = 20000000};
    PlayerSnapshots snapshots = {.cap = (size_t)5 * SAVED_BYTES};
    for (int move = 1; move <= (int)COUNT(after_move); move++) {
        player_snapshots_note(&snapshots, &player, move, 127 * move);
        assert_snapshots_at(&snapshots, after_move[move - 1]);
    }
    player_snapshots_keep(&snapshots, 8);
    assert_snapshots_at(&snapshots, "4 8");
    player_snapshots_keep(&snapshots, -1);
    free(snapshots.list.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_motions_reach_the_straight_state),
        cmocka_unit_test(they_do_under_a_tiny_cap),
        cmocka_unit_test(they_do_after_changes),
        cmocka_unit_test(each_motion_is_undone_by_its_reverse),
        cmocka_unit_test(reverse_continue_visits_the_stops_of_continue),
        cmocka_unit_test(traps_and_guards_miss_no_stop),
        cmocka_unit_test(guards_and_rehearsals_miss_no_event),
        cmocka_unit_test(an_interrupt_leaves_a_true_moment),
        cmocka_unit_test(a_players_snapshots_thin_out_and_keep_the_latest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
