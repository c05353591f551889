/* Seeded properties of `why`, `whatif` and `choice`, against what the game does when the user changes it. */
#include <string.h>

#include "debug/changes.h"
#include "debug/frames.h"
#include "debug/motion.h"
#include "debug/runs.h"
#include "debug/whatif.h"
#include "debug/why.h"
#include "tests/support/support.h"
#include "timeline/value_trace.h"

enum { SEEDS = 40, CAP = 64 * MEGABYTE };

/* Every other one has a sample, since random programs seldom look at the game. */
static Console *console_for(int seed) {
    static const char *const samples[] = {"samples/hunter2.g", "samples/brilliant.g", "samples/mc10.g",
                                          "samples/hunter.g", "tests/data/scorer.g"};
    Random random = random_stream((uint64_t)seed, 2);
    char *const ghost = seed % 2 ? random_ghost(&random)
                                 : read_whole(source_path(samples[(size_t)seed / 2 % COUNT(samples)]));
    char *const maze = xformat("random:11x9:%d:3", seed);
    Console *const console =
        console_of(match_of(maze, "cautious", (const char *const *)&ghost, 1), CAP, (FrontEnd){0});
    session_select(console->session, seed % 3);
    session_move(console->session, MOTION_CHOICE, false, 1 + seed % 4);
    free(maze);
    free(ghost);
    return console;
}

static void change(Session *session, Change wanted) {
    Text error = {0};
    wanted.ghost = session_selected(session);
    assert_true(session_change(session, wanted, &error));
}

/* Puts the ghost on the way that a branch did not take, as a user would. Returns -1 if that is no
 * instruction. */
static int move_if_flipped(int seed, Moment branch, Step step, int target) {
    Console *const console = console_for(seed);
    const int other = step.next == step.pc + 1 ? isa_jump(step.pc, (uint8_t)target) : step.pc + 1;
    int move = -1;
    session_goto(console->session, (Destination){{branch.tick, branch.ghost, branch.step + 1}});
    if (session_is_running(console->session) && other < session_program(console->session)->length) {
        change(console->session, (Change){CHANGE_PC, .value = other});
        move = session_latest_run(console->session)->turn.direction;
    }
    console_free(console);
    return move;
}

static void a_branch_that_why_names_changes_the_move_and_no_other_does(void **state) {
    (void)state;
    int deciding = 0;
    int idle = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Console *const console = console_for(seed);
        Why why = {0};
        const bool explained = session_why(console->session, MOVE_NEXT, &why, &console->error);
        for (size_t i = 0; explained && i < why.decisions.count; i++) {
            const Decision *const decision = &why.decisions.items[i];
            const bool decides = decision->otherwise != SAME_MOVE &&
                                 (i % 2 || ruling_branch(&why, decision->otherwise) == decision);
            if (decision->kind != DECISION_BRANCH || (!decides && i % 16))
                continue;
            const int move =
                move_if_flipped(seed, step_moment(why.run, decision->step), why.run->steps[decision->step],
                                constant_target(step_instruction(why.run, decision->step)));
            if (move < 0)
                continue;
            assert_int_equal(move, decision->otherwise == SAME_MOVE ? why.run->turn.direction
                                                                    : decision->otherwise);
            assert_true(!decides || move != why.run->turn.direction);
            deciding += decides;
            idle += decision->otherwise == SAME_MOVE;
        }
        free(why.decisions.items);
        console_free(console);
    }
    assert_true(deciding > SEEDS && idle > SEEDS);
}

typedef struct {
    bool greatest, is_unrolled, stores_first, skips_walls, later_wins_ties, first_is_free;
    int scores[DIRECTION_COUNT];
} Scorer;

/* Leaves the score of the direction `way` in `score`, as a sum with a negative term and a test for overflow.
 */
static const char scoring[] =
    "proc rate\nmov h, &base\nadd h, way\nmov score, [h]\nadd score, 20\nmov g, score\nadd score, -20\n"
    "if score > g\nmov h, 0\nendif\nret\nendp\n"
    "proc probe\nint 3\nint 5\nmov h, &dx\nadd h, way\nadd a, [h]\nmov h, &dy\nadd h, way\nadd b, [h]\nint "
    "7\nret\nendp\n";

static void add_offer(Text *source, const Scorer *scorer) {
    text_add(source, scorer->skips_walls ? "call probe\nif a != WALL\n" : "");
    text_add(source, scorer->stores_first ? "mov h, &stored\nadd h, way\nmov score, [h]\n" : "call rate\n");
    text_printf(source, "if score %c%s best\nmov best, score\nmov choice, way\nendif\n",
                scorer->greatest ? '>' : '<', scorer->later_wins_ties ? "=" : "");
    text_add(source, scorer->skips_walls ? "endif\n" : "");
}

static char *scorer_source(const Scorer *scorer) {
    Text source = {0};
    text_printf(&source,
                "var way, score, best, choice, stored[4]\ntable base = %d, %d, %d, %d\ntable dx = 0, 1, 0, "
                "-1\ntable dy = -1, 0, 1, 0\n",
                scorer->scores[0], scorer->scores[1], scorer->scores[2], scorer->scores[3]);
    text_add(&source,
             scorer->stores_first ? "rept 4, i\nmov way, i\ncall rate\nmov stored[i], score\nendr\n" : "");
    text_printf(&source, "mov way, 0\nmov choice, 0\nmov best, %d\n", scorer->greatest ? 0 : 255);
    text_add(&source, scorer->first_is_free ? "call rate\nmov best, score\ninc way\n" : "");
    text_printf(&source, scorer->is_unrolled ? "rept %d\n" : "while way < 4 ; %d\n",
                DIRECTION_COUNT - scorer->first_is_free);
    add_offer(&source, scorer);
    text_printf(&source, "inc way\n%s\nmov a, choice\nint 0\nhlt\n%s",
                scorer->is_unrolled ? "endr" : "endwhile", scoring);
    return text_take(&source);
}

static void assert_terms_add_up(const Recording *run, const Score *score) {
    const ScoreTerms sum = terms_of(run, maker_of(score->id), ALL_ARITHMETIC);
    assert_int_equal(sum.count, 3);
    assert_int_equal(sum.items[0].amount, score->value);
    assert_int_equal(sum.items[1].amount, 20);
    assert_int_equal(sum.items[2].amount, -20);
    free(sum.items);
}

/* Each ghost gives its directions known scores, in one of the 64 ways to write that. Walls often leave only
 * two to compare. */
static void the_table_has_the_scores_that_the_ghost_gave(void **state) {
    (void)state;
    int tables = 0;
    for (int seed = 0; seed < 192; seed++) {
        Random random = random_stream((uint64_t)seed, 3);
        Scorer scorer = {.greatest = seed & 1,
                         .is_unrolled = seed & 2,
                         .stores_first = seed & 4,
                         .skips_walls = seed & 8,
                         .later_wins_ties = seed & 16,
                         .first_is_free = seed & 32};
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            scorer.scores[direction] = 1 + (int)(random_next(&random) % (seed % 3 ? 120 : 3));
        char *const ghost = scorer_source(&scorer);
        char *const maze = xformat("random:11x9:%d:1", seed);
        Console *const console =
            console_of(match_of(maze, "cautious", (const char *const *)&ghost, 1), CAP, (FrontEnd){0});
        Why why;
        session_move(console->session, MOTION_MOVE, false, 1 + seed % 5);
        assert_true(session_why(console->session, MOVE_NEXT, &why, &console->error));
        bool has_rival = false;
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            has_rival |= direction != why.run->request && is_legal_way(why.run, direction);
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            const Score *const score = &why.scores.of[direction];
            const bool is_offered = !scorer.skips_walls || why.run->exits >> direction & 1 ||
                                    (scorer.first_is_free && direction == UP);
            assert_int_equal(score->exists, has_rival && is_offered);
            if (!score->exists)
                continue;
            assert_int_equal(score->value, scorer.scores[direction]);
            assert_int_equal(why.scores.greatest_wins, scorer.greatest);
            assert_terms_add_up(why.run, score);
        }
        tables += has_rival;
        free(why.decisions.items);
        console_free(console);
        free(maze);
        free(ghost);
    }
    assert_true(tables > 100);
}

static void whatif_agrees_with_placing_him_and_running(void **state) {
    (void)state;
    Whatif *const whatifs = xcalloc(2, sizeof(Whatif));
    int varied = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Console *const console = console_for(seed);
        Session *const session = console->session;
        const Maze *const maze = session_match(session)->maze;
        const Destination start = session_here(session);
        Set answers = {{0}};
        session_whatif(session, &whatifs[0]);
        assert_true(same_moment(start.moment, session_now(session)) && !session_changes(session)->count);
        if (session_is_running(session)) {
            session_move(session, MOTION_STEP, false, session_latest_run(session)->count / 2);
            session_whatif(session, &whatifs[1]);
            assert_memory_equal(&whatifs[0], &whatifs[1], sizeof(Whatif));
            session_goto(session, start);
        }
        for (int square = 0; square < maze->width * maze->height && session_is_running(session); square++) {
            const Pose pose = {(uint8_t)(square % maze->width), (uint8_t)(square / maze->width)};
            if (!maze_is_open(maze, pose.x, pose.y))
                continue;
            change(session, (Change){CHANGE_LAMBDAMAN, .pose = pose});
            const Recording *const run = session_latest_run(session);
            assert_int_equal(whatifs[0].requests[pose.y][pose.x], run->asked ? run->request : NO_REQUEST);
            set_add(&answers, whatifs[0].requests[pose.y][pose.x]);
        }
        varied += set_size(&answers) > 1;
        console_free(console);
    }
    free(whatifs);
    assert_true(varied > SEEDS / 5);
}

static int legal_moves(Session *session) {
    const Recording *const run = session_latest_run(session);
    int count = 0;
    for (int request = UP; request < DIRECTION_COUNT; request++)
        count += turn_for(run->exits, run->pose.direction, request).rule == RULE_GRANTED;
    return count;
}

static void choice_skips_just_the_runs_with_one_legal_move(void **state) {
    (void)state;
    int skipped = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Console *const console = console_for(seed);
        Session *const session = console->session;
        const Moment first = session_now(session);
        if (session_move(session, MOTION_CHOICE, false, 1).at_location) {
            const Moment second = session_now(session);
            assert_true(legal_moves(session) > 1);
            session_move(session, MOTION_CHOICE, true, 1);
            assert_true(same_moment(session_now(session), first));
            for (session_move(session, MOTION_MOVE, false, 1); is_before(session_now(session), second);
                 skipped++) {
                assert_true(legal_moves(session) <= 1);
                session_move(session, MOTION_MOVE, false, 1);
            }
        }
        console_free(console);
    }
    assert_true(skipped > SEEDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_branch_that_why_names_changes_the_move_and_no_other_does),
        cmocka_unit_test(the_table_has_the_scores_that_the_ghost_gave),
        cmocka_unit_test(whatif_agrees_with_placing_him_and_running),
        cmocka_unit_test(choice_skips_just_the_runs_with_one_legal_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
