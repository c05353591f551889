/* Whatever is saved reopens the same: seeded commands build a session, and its saved copy must match it. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "debug/stops.h"
#include "tests/support/support.h"

enum { SEEDS = 300, COMMANDS = 30 };

/* A | separates the lines of one try. */
// clang-format off
static const char *const patterns[] = {
    "step 1%d", "move %d", "continue", "reverse-step 1%d", "reverse-move", "run", "goto 0:end", "goto start",
    "goto %t", "goto 26%d:end", "goto 390:0:1%d", "goto end", "ghost %d", "ghost %d", "reload",
    "steer %d", "steer stop", "steer %d at %d", "goto 0:end|steer %d",
    "set var a = %d", "set var [%d] = -%d", "set var pc = %d", "set var $request = %d", "set var $dir = %d",
    "set var $lives = 1%d", "set var $score = %t", "place ghost %d 1,1 %d", "place lambdaman 3,3",
    "set $count = %d", "set $other = -%t", "set $kept%d = 010",
    "break", "break ask", "tbreak ask+1 ghost %d", "break #%d:*%d if a == %d", "break #2:5", "break 5 if %count > 0%d",
    "watch %count", "awatch [%d] ghost %d if a\n> 1", "rwatch %other", "catch int %d", "tcatch death if %count",
    "dprintf ask,\"%%u \\\"\n\", count", "dprintf *1 ghost %d,\"x\"", "condition 1%d", "condition %d %other > 1",
    "disable %d", "enable", "delete %d", "ignore %d %d", "commands|silent|print a|echo x\\n|end",
    "display %count", "display/x %other + a", "display/D $dir", "undisplay %d", "mark m%d", "mark far %t",
    "mark last end",
};
// clang-format on

/* An edit swaps the two names, so that a reload loses what uses them, and a later one finds it again. */
static void write_ghost(const char *path, bool edited) {
    Text text = {0};
    Text error = {0};
    text_printf(&text, "%%%s :: [%d]\ninc %%%s\nint 1\nadd a, [1]\n%s: and a, 3\nint 0\nhlt\n",
                edited ? "other" : "count", edited, edited ? "other" : "count", edited ? "plead" : "ask");
    assert_true(file_replace(path, &text, &error));
    text_free(&text);
}

static Console *open_console(int seed, Text *output) {
    static const char *const players[] = {"keys", "keys", "cautious", "still"};
    static const char *const ghosts[] = {"a.g", "b.g", "c.g", "./a.g"};
    char *const maze = xformat("random:9x7:%d:%d", seed, 1 + seed % 5);
    const MatchOptions match_options = {maze, players[seed % 4], ghosts, 1 + seed / 4 % 4, seed, 1, 6000};
    Match *const match = checked(match_open(&match_options, &(Diagnostics){0}));
    free(maze);
    return console_of(match, MEGABYTE, capturing(output));
}

/* Returns whether the last line succeeded. Many do not suit the moment, and must then change nothing. */
static bool try_random_command(Console *console, Random *random) {
    char *const command = random_command(random, patterns, COUNT(patterns));
    bool succeeded = false;
    if (strcmp(command, "reload") == 0)
        write_ghost(random_below(random, 2) ? "a.g" : "b.g", random_below(random, 2));
    for (char *rest = command; rest;)
        succeeded = console_enter(console, strsep(&rest, "|"));
    free(command);
    return succeeded;
}

static void assert_same_answers(Console *const consoles[2], Text outputs[2], const char *command) {
    for (int i = 0; i < 2; i++) {
        text_clear(&outputs[i]);
        assert_true(console_enter(consoles[i], command));
    }
    assert_string_equal(text_string(&outputs[0]), text_string(&outputs[1]));
    assert_same_game(session_game(consoles[0]->session), session_game(consoles[1]->session));
}

static void assert_reopens_the_same(Console *const consoles[2], Text outputs[2]) {
    assert_true(console_enter(consoles[0], "save session first"));
    text_clear(&outputs[1]);
    if (!console_enter(consoles[1], "source first"))
        fail_msg("%s%s", text_string(&outputs[1]), read_whole("first"));
    assert_true(console_enter(consoles[1], "save session second"));
    char *const texts[] = {read_whole("first"), read_whole("second")};
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    static const char *const questions[] = {"frame",       "info display",  "mark",
                                            "info ghosts", "goto 1000:end", "goto end"};
    for (size_t i = 0; i < COUNT(questions); i++)
        assert_same_answers(consoles, outputs, questions[i]);
    const Stops *const stops[] = {session_stops(consoles[0]->session), session_stops(consoles[1]->session)};
    assert_int_equal(stops[0]->list.count, stops[1]->list.count);
    for (size_t i = 0; i < stops[0]->list.count; i++) {
        const Stop *const a = stops[0]->list.items[i];
        const Stop *const b = stops[1]->list.items[i];
        assert_true(a->lost == b->lost && a->spec.location.program == b->spec.location.program &&
                    a->hits == b->hits && memcmp(&a->addresses, &b->addresses, sizeof(Set)) == 0);
    }
}

static void whatever_is_saved_reopens_the_same(void **state) {
    (void)state;
    char folder[] = "/tmp/ghostdbg-test-XXXXXX";
    int succeeded = 0;
    assert_int_equal(chdir(checked(mkdtemp(folder))), 0);
    for (int seed = 0; seed < SEEDS; seed++) {
        Random random = random_stream((uint64_t)seed, 2);
        Text outputs[2] = {{0}};
        write_ghost("a.g", false);
        write_ghost("b.g", true);
        write_ghost("c.g", false);
        Console *const consoles[] = {open_console(seed, &outputs[0]), open_console(seed + 1, &outputs[1])};
        for (int i = 0; i < COMMANDS; i++)
            succeeded += try_random_command(consoles[0], &random);
        assert_reopens_the_same(consoles, outputs);
        for (int i = 0; i < 2; i++) {
            console_free(consoles[i]);
            text_free(&outputs[i]);
        }
    }
    assert_true(succeeded > SEEDS * COMMANDS / 2);
    remove_folder(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(whatever_is_saved_reopens_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
