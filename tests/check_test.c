/* Each check has a program that must set it off, and a near miss that must be wholly clean. */
#include <string.h>

#include "analysis/check.h"
#include "tests/support/support.h"

#define END "int 0\nhlt\n"
#define NEGATE "negate: xor a, 2\nmov pc, [9]\n"
#define NEIGHBOUR "mov a, c\nmov b, d\ninc a\nmov pc, [9]\n"

static const struct {
    CheckId check;
    const char *bug, *near_miss, *advice;
} cases[] = {
    {CHECK_SKIPPED_CALL, "int 3\njeq back, a, 0\ninc a\nmeant: mov [9], back\njmp negate\nback: " END NEGATE,
     "int 3\njeq back, a, 0\nmov [9], back\njmp negate\nback: " END NEGATE, "did you mean 'meant'"},
    {CHECK_SKIPPED_CALL,
     "int 1\nmov c, a\nmov d, b\nint 7\njeq 7, a, 0\nmov [9], 7\njmp 10\nint 7\n" END NEIGHBOUR,
     "int 1\nmov c, a\nmov d, b\njeq 6, a, 0\nmov [9], 6\njmp 9\nint 7\nint 8\nhlt\n" NEIGHBOUR,
     "a does not hold its result"},
    {CHECK_UNUSED_RESULT, "mov [9], back\njmp find\nback: mov a, 1\n" END "find: mov [1], 2\nmov pc, [9]",
     "mov [9], back\njmp find\nback: mov a, [1]\n" END "find: mov [1], 2\nmov pc, [9]", "'find' returns [1]"},
    {CHECK_DEAD_STORE, "mov a, 1\nmov a, 2\n" END, "mov a, [1]\nmov [1], 2\n" END,
     "before line 2 overwrites it"},
    {CHECK_DEAD_STORE, "int 3\nmov [5], a\n" END, "int 3\nmov [5], a\nmov a, [a]\n" END,
     "written but never read"},
    {EVENT_WRONG_KIND, "int 1\nint 7\nint 7\n" END, "int 1\nint 7\nadd a, b\nint 7\nint 8\nhlt",
     "gets a square's code"},
    {EVENT_WRONG_KIND, "int 1\nmov b, a\ninc b\nint 7\n" END, "int 1\ninc b\nint 7\nint 8\nhlt",
     "wants a y coordinate in b, but gets an x"},
    {EVENT_WRONG_KIND, "int 3\nint 6\nmov a, b\nint 5\nand a, 3\n" END, "int 3\nint 6\nmov a, b\n" END,
     "but gets a direction"},
    {CHECK_NEVER_WRITTEN, "%v :: [1]\nmov a, %v\n" END, "%v :: [1]\nmov a, %v\nint 0\nint 3\nmov [a], 1\nhlt",
     "%v is read but never written"},
    {CHECK_SHARED_CELL, "%p :: [1]\n%q :: [1]\ninc %p\nmov a, %q\n" END,
     "%p :: [1]\n%q :: %p\ninc %p\nmov a, %q\n" END, "so is %p on line 1"},
    {CHECK_MISUSED_TABLE, "mov a, t[1]\ntable t = 0, 3\n" END,
     "mov a, t[0]\nint 0\ntable t = 0, 3\nmov a, t[1]\n" END, "t[1] as 0, before line 2"},
    {CHECK_MISUSED_TABLE, "int 3\njeq late, a, 99\ntable t = 2\nlate: mov a, t\n" END,
     "var done\njeq late, done, 1\ninc done\ntable t = 2\nlate: mov a, t\n" END, "t[0] as 0"},
    {CHECK_MISUSED_TABLE,
     "mov h, &t\nmov d, 2\nnext: mov a, [h]\nint 0\ninc h\ndec d\njgt next, d, 0\ntable t = 1, 2\nhlt",
     "call p\ntable t = 1\ncall p\nmov a, t\n" END "proc p\nret\nendp", "t[0] as 0"},
    {CHECK_MISUSED_TABLE, "table t = 1, 2\nmov h, &t\nadd [h], 1\nmov a, t[1]\n" END,
     "table t = 1, 2\nmov h, &t\nmov a, [h]\nadd a, t[1]\n" END, "a table cannot be written"},
    {CHECK_HIDDEN_NAME, "%fright :: [3]\nint 3\nmov %fright, a\nmov a, FRIGHT\n" END,
     "%fright :: 1\nmov a, FRIGHT\n" END, "the program's own '%fright'"},
    {CHECK_HIDDEN_NAME, "index = 5\nint index\nint 8\nhlt", "index = 3\nint index\nint 8\nhlt",
     "not the interrupt"},
    {CHECK_UNREACHABLE, "int 3\n" END "inc a\n" END,
     "int 3\nand a, 1\nmov h, pc\nadd h, 4\nadd h, a\nmov pc, h\ninc a\n" END "hlt", "nothing leads"},
    {CHECK_PAST_END, "int 3\nint 0", "int 3\n" END, "add hlt"},
    {CHECK_PAST_END, "int 3\njeq 4, a, 0\n" END, "int 3\njeq 3, a, 0\n" END, "jump to a hlt"},
    {CHECK_SELF_JUMP, "int 3\nx: jeq x, a, 0\n" END, "x: int 3\njeq x, a, 0\n" END, "use hlt"},
    {CHECK_ZERO_DIVISOR, "N = 0\nint 3\ndiv a, N\n" END, "int 1\ndiv a, b\n" END, "divides by 0"},
    {EVENT_BAD_DIRECTION, "mov a, 4\n" END, "mov a, 4\nand a, 3\n" END, "ignores 4"},
    {CHECK_NEVER_TRUE, "int 3\nsub a, 2\njlt x, a, 0\nint 0\nx: hlt",
     "int 3\nsub a, 2\njgt x, a, 127\nint 0\nx: hlt", "unsigned"},
    {CHECK_NEVER_TRUE, "int 3\nint 6\njeq x, a, 3\nint 8\nx: hlt", "int 3\nint 6\njeq x, b, 3\nint 8\nx: hlt",
     "from 0 to 2"},
    {CHECK_ENDLESS_LOOP, "mov a, 0\nx: int 0\njlt x, a, 3\nhlt",
     "mov a, 0\nx: int 0\ninc a\njlt x, a, 3\nhlt", "no way out"},
    {CHECK_HIDDEN_NAME, "jmp down\ndown: mov a, DOWN\n" END, "jmp go\ngo: mov a, DOWN\n" END,
     "not the built-in"},
    {CHECK_CONDITIONAL_SET, "int 3\nif a != 9\nset n, 1\ninc a\nendif\nand a, n\n" END,
     "if 1\nset n, 1\nendif\nmov a, n\n" END, "use var and mov"},
    {CHECK_SPLIT_OPERAND, "table t = 3 -1, 2\nint 3\nmov a, [a]\n" END,
     "table t = 3 - 1, 2\nint 3\nmov a, [a]\n" END, "put a comma"},
    {CHECK_UNUSED_NAME, "WEIGHT = 7\nint 3\n" END, "WEIGHT = 7\nint 3\nadd a, WEIGHT\nand a, 3\n" END,
     "nothing uses the constant 'WEIGHT'"},
    {CHECK_DEAD_STORE,
     "int 1\nmov c, a\nint 3\nint 5\nsub c, a\nmov c, 9\njlt ask, c, b\nmov a, 1\nint 0\nask: hlt",
     "int 1\nmov c, a\nint 3\nint 5\nsub c, a\njlt ask, c, 9\nmov a, 1\nint 0\nask: hlt",
     "this difference of coordinates decides nothing"},
    {CHECK_NUMBERING,
     "jeq 3, 0, 0\nhlt\nint 3\njeq 6, 0, 0\nhlt\nint 6\njeq 9, 0, 0\nhlt\nmov a, b\nint 0\nhlt\n",
     "jeq 2, 0, 0\nhlt\nint 3\njeq 5, 0, 0\nhlt\nint 6\njeq 8, 0, 0\nhlt\nmov a, b\nint 0\nhlt\n",
     "address 3 and above seem to be 1 too high"},
    {CHECK_NEVER_TRUE, "int 3\njeq 0, a, ask\ninc a\nask: " END, "int 3\njeq ask, a, 0\ninc a\nask: " END,
     "a branch's target comes first"},
    {CHECK_UNUSED_LABEL, "int 3\nspare: " END, "main: int 3\n" END, "note: nothing uses"},
    {CHECK_OBSERVED_JUMP, "int 3\ndiv a, 64\nadd a, 4\nmov pc, a\nint 0\nhlt",
     "int 3\ndiv a, 128\nadd a, 4\nmov pc, a\nint 8\nhlt", "five short games"},
    {CHECK_UNRESOLVED_JUMP, "int 1\njeq wild, a, 255\nhlt\nwild: mov pc, b",
     "int 1\njeq tame, a, 255\nhlt\ntame: mov pc, 2", "may miss bugs"},
    {CHECK_MAZE_FORMAT, "#####\r\n#\\.%#\r\n#####\r\n", "#####\n#\\.%#\n#####", "carriage returns"},
    {CHECK_MAZE_FORMAT, "#####\n#\\.%#\n#####\n\n", "#####\n#\\.%#\n#####\n", "blank lines"},
    {CHECK_MAZE_BORDER, "#####\n#\\.%.\n#####", "######\n#\\.%.#\n######", "gap"},
    {CHECK_MAZE_OPEN_AREA, "####\n#\\.#\n#%.#\n####", "####\n#\\.#\n#%##\n####", "2 by 2"},
    {CHECK_MAZE_UNREACHABLE, "######\n#\\%#.#\n######", "######\n#\\%#=#\n######", "cannot reach"},
    {CHECK_MAZE_MISSING, "####\n#\\.#\n####", "####\n#\\%#\n####", "no fruit place"},
};

static char *findings_of(const char *text) {
    Diagnostics diagnostics = {0};
    Source *const source = source_of("t", text);
    if (looks_like_maze(source)) {
        Maze *const maze = maze_parse(source, false, &diagnostics);
        check_maze(maze, &diagnostics);
        maze_free(maze);
    } else {
        Program *const program = program_of(text);
        Flow *const flow = flow_analyse(program);
        check_ghost(flow, &diagnostics);
        free(flow);
        program_free(program);
        source_free(source);
    }
    Text findings = {0};
    diagnostics_format(&diagnostics, &findings);
    diagnostics_free(&diagnostics);
    return text_take(&findings);
}

static void assert_clean(const char *text) {
    char *const findings = findings_of(text);
    assert_string_equal(findings, "");
    free(findings);
}

static void each_check_fires_and_spares_a_near_miss(void **state) {
    (void)state;
    Set tested = {{0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *const findings = findings_of(cases[i].bug);
        assert_contains(findings, check_name(cases[i].check));
        assert_contains(findings, cases[i].advice);
        assert_clean(cases[i].near_miss);
        set_add(&tested, (int)cases[i].check);
        free(findings);
    }
    for (CheckId check = 0; check < CHECK_COUNT; check++)
        assert_int_equal(set_has(&tested, check), is_static_check(check));
}

static void every_call_idiom_is_clean(void **state) {
    (void)state;
    char *const text = read_whole(source_path("tests/data/calls.g"));
    assert_clean(text);
    free(text);
}

static void common_habits_are_clean(void **state) {
    (void)state;
    assert_clean("mov [9], 255\njgt second, [1], [9]\nmov [9], [1]\nmov a, 1\nsecond: jgt done, [3], "
                 "[9]\nmov [9], [3]\nmov a, 3\ndone: int 0\ninc [a]\nhlt"); /* an unrolled search */
    assert_clean("mov [9], loop\njmp clear\nloop: inc a\njlt loop, a, 3\n" END
                 "clear: mov a, 0\nmov pc, [9]");
    assert_clean("int 3\njeq endif, a, 0\ninc a\nthen: ; nocheck unused-label\nmov [9], back\njmp "
                 "negate\nback:\nendif: " END NEGATE);
    assert_clean("DEBUG = 0\nint 3\njeq quiet, DEBUG, 0\nint 8\nquiet: " END);
    assert_clean("mov a, 9\nmov b, 255\nint 5\njeq none, b, 255\nint 8\nnone: hlt");
    assert_clean(
        "jeq spent, [0], 1\nmov [0], 1\nspin: int 1\njeq spin, a, b\nmov [0], 0\nhlt\nspent: int 8\nhlt");
    assert_clean("int 1\nmov [8], hit\nmov [9], miss\njmp test\nmiss: mov a, 1\nhit: and a, 3\n" END
                 "test: jeq yes, a, b\nmov pc, [9]\nyes: mov a, 0\nmov pc, [8]");
}

static void a_result_may_wait_in_a_register_for_the_next_run(void **state) {
    (void)state;
    assert_clean("mov a, h\nint 0\nmov g, back\njmp pick\nback: mov h, c\nhlt\n"
                 "pick: int 1\nand a, 3\nmov c, a\nmov pc, g");
}

static void assert_finds(const char *text, const char *wanted) {
    char *const findings = findings_of(text);
    assert_contains(findings, wanted);
    free(findings);
}

static void checking_goes_on_past_a_jump_that_is_not_resolved(void **state) {
    (void)state;
    assert_finds("int 1\nmov pc, a\nint 8\nhlt\nint 8\nhlt", "[unresolved-jump]");
    assert_finds("int 1\njeq wild, a, 255\ndiv a, 0\nwild: int 1\nmov pc, b", "[zero-divisor]");
}

static void only_what_is_often_a_bug_is_a_warning(void **state) {
    (void)state;
    assert_finds("mov [1], 1\nmov [1], 2\nmov a, [1]\n" END, "warning: ");
    assert_finds("mov a, 1\nmov a, 2\n" END, "note: ");
    assert_finds("int 3\nmov [5], a\n" END, "note: ");
    assert_finds("int 3\nint 0", "note: ");
}

static void a_comment_silences_one_check_on_its_line(void **state) {
    (void)state;
    assert_clean("mov a, 4\nint 0 ; nocheck bad-direction\nhlt");
    char *const findings = findings_of("mov a, 4 ; nocheck bad-direction\nint 0 ; nocheck past-end\n");
    assert_contains(findings, "[bad-direction]");
    assert_null(strstr(findings, "[past-end]"));
    free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_check_fires_and_spares_a_near_miss),
        cmocka_unit_test(every_call_idiom_is_clean),
        cmocka_unit_test(common_habits_are_clean),
        cmocka_unit_test(checking_goes_on_past_a_jump_that_is_not_resolved),
        cmocka_unit_test(a_result_may_wait_in_a_register_for_the_next_run),
        cmocka_unit_test(only_what_is_often_a_bug_is_a_warning),
        cmocka_unit_test(a_comment_silences_one_check_on_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
