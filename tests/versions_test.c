/* Following a line through an edit. */
#include <string.h>

#include "asm/versions.h"
#include "tests/support/support.h"

/* The line that has `;here` as its comment, or 0. */
static int marked_line(const Source *source) {
    for (int line = 1; line <= source_line_count(source); line++)
        if (strstr(source_line(source, line), ";here"))
            return line;
    return 0;
}

static void assert_follows(const char *before, const char *after, bool is_gone) {
    Source *const from = source_of("g.g", before);
    Source *const to = source_of("g.g", after);
    Versions versions = versions_of_file(from, to);
    const FollowedLine followed = versions_follow(&versions, (FileLine){MAIN_FILE, marked_line(from)});
    versions_free(&versions);
    if (followed.line != marked_line(to) || followed.is_gone != is_gone)
        fail_msg("From\n%sit went to line %d%s of\n%s", before, followed.line,
                 followed.is_gone ? ", as gone," : "", after);
    source_free(from);
    source_free(to);
}

static void an_edited_statement_is_the_one_that_keeps_most_words(void **state) {
    (void)state;
    assert_follows("int 1\njlt x, a, 3 ;here\nhlt\n", "int 1\ninc g\njlt x, a, 4 ;here\ninc h\nhlt\n", false);
    assert_follows("int 1\ninc laps ;here\nhlt\n", "int 1\ninc g\nadd laps, 1 ;here\nhlt\n", false);
    assert_follows("int 1\ninc a ;here\nhlt\n", "int 1\nmov b, 2 ;here\nhlt\n", false);
}

static void values_that_are_swapped_stay_in_place(void **state) {
    (void)state;
    assert_follows("inc b\nmov a, UP ;here\nint 0\ninc c\nmov a, DOWN\nint 0\n",
                   "inc b\nmov a, DOWN ;here\nint 0\ninc c\nmov a, UP\nint 0\n", false);
}

static void a_deleted_statement_stands_for_the_next_or_else_the_last(void **state) {
    (void)state;
    assert_follows("mov c, 1\nint 0 ;here\nhlt\n", "mov c, 2\nhlt ;here\n", true);
    assert_follows("inc a\ninc b\ninc c ;here\n", "inc a\ninc b ;here\n; the end\n", true);
    assert_follows("\ninc a ;here\n", "\n;here\n", true);
}

static void a_statement_is_found_where_it_has_moved(void **state) {
    (void)state;
    assert_follows("int 1\nmov c, a ;here\nint 3\nint 5\nint 6\nhlt\n",
                   "int 1\njeq 0, b, 7\nint 3\nint 5\nint 6\nmov c, a ;here\nhlt\n", false);
    assert_follows("int 1\ninc b ;here\nint 3\nint 5\nhlt\n", "int 1\nint 3\nint 5\ninc b ;here\nhlt\n",
                   false);
    assert_follows("proc p\ninc a\ninc b ;here\ninc c\nendp\nproc q\nint 1\nint 3\ndec b\nendp\n",
                   "proc p\ndec a\nendp\nproc q\nint 1\ninc a\ninc b ;here\ninc c\nint 3\ndec b\nendp\n",
                   false);
}

static void a_block_is_known_under_another_label(void **state) {
    (void)state;
    /* Its last statement is in both blocks, and has other neighbours now. */
    assert_follows("one: int 1\nint 3\nint 5\ninc a ;here\ntwo: inc b\ninc c\ninc d\ninc e\ninc a\n",
                   "dos: inc b\ninc c\ninc d\ninc e\ninc a\nuno: int 1\nint 3\nint 5\ninc a ;here\n", false);
    /* Its place in the order of the file has gone to another statement with the same word. */
    assert_follows("one: inc a ;here\nint 3\nint 5\nint 6\ntwo: inc b\ninc c\ninc d\n",
                   "dos: inc h\ninc b\ninc c\ninc d\nuno: inc a ;here\nint 3\nint 5\nint 6\n", false);
}

static void an_edit_is_found_after_a_block_that_has_moved_away(void **state) {
    (void)state;
    assert_follows("one: int 1\nint 3\nint 5\ntwo: mov a, 1 ;here\ninc b\ninc c\ninc d\n",
                   "two: mov a, 2 ;here\ninc b\ninc c\ninc d\none: int 1\nint 3\nint 5\n", false);
}

static void what_comes_before_every_edit_stays(void **state) {
    (void)state;
    assert_follows("int 1\ninc a\ninc b ;here\ninc c\nint 3\ninc a\ninc b\ninc d\n",
                   "int 1\ninc a\ninc b ;here\ninc d\nint 3\ninc a\ninc b\ninc c\n", false);
}

static void a_statement_stays_with_its_label(void **state) {
    (void)state;
    assert_follows("one: inc a\ninc b ;here\nmov pc, h\ntwo: inc a\ninc b\nmov pc, h\n",
                   "two: inc a\ninc b\nmov pc, h\none: inc a\ninc b ;here\nmov pc, h\n", false);
    assert_follows("one: inc a\ninc b\ninc b ;here\ninc b\ninc b\n",
                   "int 1\nuno: inc a\ninc b\ninc b ;here\ninc b\ninc b\n", false);
}

enum { PROCS = 5, LINES = 6 };

/* The procs are made of few statements, so that they are much alike. */
static void add_proc(Text *out, uint64_t seed, int proc, int marked) {
    Random random = {seed * PROCS + (uint64_t)proc};
    text_printf(out, "proc p%d\n", proc);
    for (int line = 0; line < LINES; line++)
        text_printf(out, "inc %c%s\n", 'a' + random_below(&random, 2),
                    proc * LINES + line == marked ? " ;here" : "");
    text_add(out, "ret\nendp\n");
}

static void like_procs_keep_their_lines_in_any_order(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        const int marked = random_below(&random, PROCS * LINES);
        const int stride = 1 + random_below(&random, PROCS - 1);
        Text before = {0};
        Text after = {0};
        for (int proc = 0; proc < PROCS; proc++) {
            add_proc(&before, seed, proc, marked);
            text_add(&after, random_below(&random, 2) ? "int 8\n" : "");
            add_proc(&after, seed, (proc * stride + 1) % PROCS, marked);
        }
        assert_follows(before.bytes, after.bytes, false);
        text_free(&before);
        text_free(&after);
    }
}

static void edits_at_both_ends_of_a_long_file_leave_the_middle(void **state) {
    (void)state;
    Text middle = {0};
    for (int line = 0; line < 5000; line++)
        text_printf(&middle, "N%d = 1%s\n", line, line == 2500 ? " ;here" : "");
    char *const after = xformat("inc a\n%sinc b\n", middle.bytes);
    assert_follows(middle.bytes, after, false);
    free(after);
    text_free(&middle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_statement_is_the_one_that_keeps_most_words),
        cmocka_unit_test(values_that_are_swapped_stay_in_place),
        cmocka_unit_test(a_deleted_statement_stands_for_the_next_or_else_the_last),
        cmocka_unit_test(a_statement_is_found_where_it_has_moved),
        cmocka_unit_test(a_block_is_known_under_another_label),
        cmocka_unit_test(an_edit_is_found_after_a_block_that_has_moved_away),
        cmocka_unit_test(what_comes_before_every_edit_stays),
        cmocka_unit_test(a_statement_stays_with_its_label),
        cmocka_unit_test(like_procs_keep_their_lines_in_any_order),
        cmocka_unit_test(edits_at_both_ends_of_a_long_file_leave_the_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
