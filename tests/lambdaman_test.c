/* The corners of Lambda-Man's machine that the conformance games do not reach, and the built-in players. */
#include <string.h>

#include "base/random.h"
#include "tests/support/support.h"

static void listen(void *context, const char *message) {
    text_printf(context, "%s\n", message);
}

/* Runs main and some steps, and returns their messages. */
static char *messages_of(const char *text, int steps) {
    Diagnostics diagnostics = {0};
    Source *const source = source_of("t.gcc", text);
    const GccProgram program = gcc_parse(source, &diagnostics);
    assert_int_equal(diagnostics.errors, 0);
    GccCode *const code = gcc_decode(&program);
    Match *const match = match_of(SMALL_MAZE, "still", (const char *const[]){"hlt"}, 1);
    Game *const game = game_new(&match->setup);
    Player *const player = gcc_player_new(code);
    Text messages = {0};
    player->listen = listen;
    player->context = &messages;
    player->start(player, game);
    while (steps--)
        player->move(player, game);
    player_free(player);
    free(game);
    match_free(match);
    free(code);
    free(program.items);
    source_free(source);
    return text_take(&messages);
}

static void assert_messages(const char *text, int steps, const char *expected) {
    char *const messages = messages_of(text, steps);
    assert_string_equal(messages, expected);
    free(messages);
}

#define FINISH "LDC 0 LDF idle CONS RTN\nidle: LDC 0 LDC 0 CONS RTN\n"

static void fills_a_huge_dummy_that_closures_have_captured(void **state) {
    (void)state;
    Text text = {0};
    text_add(&text, "DUM 5000 LDF peek\n");
    for (int i = 1; i < 5000; i++)
        text_printf(&text, "LDC %d\n", i);
    text_add(&text, "LDF body RAP 5000\n" FINISH "body: LD 0 0 AP 0 RTN\npeek: LD 1 4999 DBUG RTN\n");
    assert_messages(text.bytes, 0, "trace lambdaman: 4999\n");
    text_free(&text);
}

static void undoes_stores_across_collections(void **state) {
    (void)state;
    assert_messages("LDC 7 ST 0 0 LDC 0 LDF step CONS RTN\n"
                    "step: LD 1 0 DBUG\n"
                    "again: LD 1 0 LDC 1 CONS ST 1 0 LDC 1 TSEL again again\n",
                    2,
                    "lambdaman program (step function) faulted CycleLimit\ntrace lambdaman: 7\n"
                    "lambdaman program (step function) faulted CycleLimit\ntrace lambdaman: 7\n");
}

static void keeps_and_prints_data_a_million_pairs_deep(void **state) {
    (void)state;
    char *const messages = messages_of("LDC 1000000 ST 0 1 LDC 5\n"
                                       "more: LDC 0 CONS LD 0 1 LDC 1 SUB ST 0 1 LD 0 1 TSEL more done\n"
                                       "done: DBUG\n" FINISH,
                                       0);
    assert_int_equal(strlen(messages), strlen("trace lambdaman: 5\n") + 1000000 * strlen("(, 0)"));
    free(messages);
}

static void cuts_a_value_that_would_print_for_ever(void **state) {
    (void)state;
    Text text = {0};
    text_add(&text, "LDC 1000000000 ST 0 0\n");
    for (int i = 0; i < 60; i++)
        text_add(&text, "LD 0 0 LD 0 0 CONS ST 0 0\n");
    text_add(&text, "LD 0 0 DBUG\n" FINISH);
    char *const messages = messages_of(text.bytes, 0);
    assert_contains(messages + (16 << 20), "(cut at 16 MiB)");
    free(messages);
    text_free(&text);
}

static void wraps_the_one_quotient_that_overflows(void **state) {
    (void)state;
    assert_messages("LDC -2147483648 LDC -1 DIV DBUG\n" FINISH, 0, "trace lambdaman: -2147483648\n");
}

/* A pill or a wall, on a square inside the border where nobody stands. */
static void set_random_square(Game *game, Random *random) {
    const int x = 1 + random_below(random, game->setup.maze->width - 2);
    const int y = 1 + random_below(random, game->setup.maze->height - 2);
    const Pose place = {(uint8_t)x, (uint8_t)y};
    bool is_taken = same_square(place, game->view.lambdaman) || same_square(place, game->setup.maze->start);
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        is_taken |=
            same_square(place, game->view.ghosts[ghost]) || same_square(place, game->view.homes[ghost]);
    if (!is_taken)
        game_set_square(game, x, y, random_below(random, 4) ? SQUARE_PILL : SQUARE_WALL);
}

static void compare_with_fresh_players(bool changes_maze) {
    static const char *const names[] = {"cautious", "greedy", "random"};
    for (size_t i = 0; i < COUNT(names); i++) {
        Match *const match = match_of("random:21x17:3", names[i],
                                      (const char *const[]){"int 1\nadd a,b\nand a,3\nint 0\nhlt"}, 1);
        Game *const game = game_new(&match->setup);
        Code *const codes = game_decode(&match->setup, (Printer){0});
        Player *const player = match_player(match, game, NULL);
        Random random = random_stream(1, 0);
        while (!game_over(game) && game->status.tick < 60000 && game_open_tick(game, player)) {
            Player *const fresh = match_player(match, game, NULL);
            assert_true(!game_is_due(game, LAMBDAMAN_CLOCK) ||
                        fresh->move(fresh, game) == game->status.lambdaman_request);
            player_free(fresh);
            game_finish_tick(game, codes);
            if (changes_maze && random_below(&random, 8) == 0)
                set_random_square(game, &random);
        }
        assert_true(game->status.score > 200);
        player_free(player);
        free(codes);
        free(game);
        match_free(match);
    }
}

/* Replay relies on this. */
static void builtin_players_depend_on_the_game_alone(void **state) {
    (void)state;
    compare_with_fresh_players(false);
}

static void they_forget_their_plans_when_the_maze_changes(void **state) {
    (void)state;
    compare_with_fresh_players(true);
}

/* An endless main would fail at its budget, so no failure means that it was cut short. */
static void an_interrupt_cuts_his_main_short(void **state) {
    (void)state;
    const atomic_int interrupted = 1;
    Source *const source = source_of("t.gcc", "top: LDC 1 TSEL top top");
    const GccProgram program = gcc_parse(source, &(Diagnostics){0});
    GccCode *const code = gcc_decode(&program);
    Match *const match = match_of(SMALL_MAZE, "still", (const char *[]){"hlt"}, 1);
    Game *const game = game_new(&match->setup);
    Player *const player = gcc_player_new(code);
    player->interrupted = &interrupted;
    player->start(player, game);
    assert_int_equal(player->failures, 0);
    player->interrupted = NULL;
    player->start(player, game);
    assert_contains(text_string(&player->failure), "CycleLimit");
    player_free(player);
    free(game);
    match_free(match);
    free(code);
    free(program.items);
    source_free(source);
}

/* Branches and calls go a little way forwards, and the step ends by printing what is left. */
static void write_random_step(Text *out, Random *random, const char *between) {
    static const char *const pieces[] = {"LDC 0",
                                         "LDC 1",
                                         "LDC -7",
                                         "LD 0 0",
                                         "LD 0 0",
                                         "LD 1 1",
                                         "LD 0 1,CDR",
                                         "LD 0 1,CAR,CAR,CAR",
                                         "LD 0 0,LDC 1,SUB",
                                         "LD 0 2",
                                         "ADD",
                                         "SUB",
                                         "MUL",
                                         "DIV",
                                         "CEQ",
                                         "CGT",
                                         "CGTE",
                                         "CONS",
                                         "ATOM",
                                         "CAR",
                                         "ST 0 0",
                                         "ST 1 1",
                                         "DBUG",
                                         "LD 0 0,LD 1 1,LDF @,AP 2",
                                         "LDF @,AP 3",
                                         "LDF @,TAP 2",
                                         "LD 1 0,AP 1",
                                         "TSEL @ @",
                                         "LDC 0,TSEL @ @",
                                         "SEL @ @",
                                         "JOIN",
                                         "RTN"};
    enum { PIECES = 30 };
    text_add(
        out,
        "LDF same ST 0 0 LDC 5 ST 0 1 LDC 3 LDF step CONS RTN\nsame: LD 0 0 RTN\nstep: LDC 2 LDC 9 LDC 4\n");
    for (int piece = 0; piece < PIECES; piece++) {
        text_printf(out, "p%d: ", piece);
        for (const char *letter = pieces[random_below(random, COUNT(pieces))]; *letter; letter++)
            if (*letter == '@')
                text_printf(out, "p%d", piece + 1 + random_below(random, MIN(4, PIECES - piece)));
            else
                text_printf(out, "%.*s", *letter == ',' ? 5 : 1, *letter == ',' ? between : letter);
        text_printf(out, "%s\n", between);
    }
    text_printf(out, "p%d: DBUG LD 1 1 DBUG LDC 1 CONS RTN\n", PIECES);
}

/* A BRK does nothing, but no handler runs past one. */
static void fusing_instructions_changes_nothing(void **state) {
    (void)state;
    int printing = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Text texts[2] = {{0}};
        for (int i = 0; i < 2; i++) {
            Random random = random_stream(seed, 0);
            write_random_step(&texts[i], &random, i ? " " : " BRK ");
        }
        char *const alone = messages_of(texts[0].bytes, 2);
        assert_messages(texts[1].bytes, 2, alone);
        printing += strstr(alone, "trace") != NULL;
        free(alone);
        text_free(&texts[0]);
        text_free(&texts[1]);
    }
    assert_true(printing > 30);
}

static void joins_go_back_to_the_select_that_came_last(void **state) {
    (void)state;
    assert_messages("LDC 1 SEL shared shared LDC 1 DBUG LDC 1 SEL shared shared LDC 2 DBUG\n"
                    "LDC 1 SEL leaving leaving LDC 3 DBUG\n" FINISH
                    "shared: JOIN\nleaving: LDF callee TAP 0\ncallee: JOIN\n",
                    0, "trace lambdaman: 1\ntrace lambdaman: 2\ntrace lambdaman: 3\n");
    assert_messages("LDC 1 SEL out out\n" FINISH "out: LDC 0 TSEL back back\nback: RTN\n", 0,
                    "lambdaman program (initialisation function) faulted RtnMismatch\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupt_cuts_his_main_short),
        cmocka_unit_test(fills_a_huge_dummy_that_closures_have_captured),
        cmocka_unit_test(undoes_stores_across_collections),
        cmocka_unit_test(keeps_and_prints_data_a_million_pairs_deep),
        cmocka_unit_test(cuts_a_value_that_would_print_for_ever),
        cmocka_unit_test(fusing_instructions_changes_nothing),
        cmocka_unit_test(joins_go_back_to_the_select_that_came_last),
        cmocka_unit_test(wraps_the_one_quotient_that_overflows),
        cmocka_unit_test(builtin_players_depend_on_the_game_alone),
        cmocka_unit_test(they_forget_their_plans_when_the_maze_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
