/* The savings that `asm --size` offers, each made as its text says; and the tree of steps. */
#include <string.h>

#include "analysis/step_tree.h"
#include "asm/size.h"
#include "debug/motion.h"
#include "debug/runs.h"
#include "tests/support/support.h"

#define MAZE "#########\n#\\..#...#\n#.#...#.#\n#.#.#.#.#\n#o..=...#\n#########\n"
/* The edits stand between these. The first gives c and d values that vary, and the second makes c matter. */
#define HEAD "int 1\nmov c, a\nint 3\nint 5\nadd d, a\n"
#define TAIL "out: add c, d\nmov a, c\nand a, 3\nint 0\nhlt\n"

static char *savings_of(const char *text) {
    Program *const program = program_of(text);
    const WideCode wide = wide_code(program);
    Savings savings = find_savings(&wide);
    Text out = {0};
    for (size_t i = 0; i < savings.list.count; i++)
        text_printf(&out, "%d at %d: %s\n", savings.list.items[i].instructions,
                    savings.list.items[i].span.line, savings.list.items[i].text);
    text_add(&out, savings.limit ? savings.limit : "");
    savings_free(&savings);
    program_free(program);
    return text_take(&out);
}

/* Returns the size, and adds the request of each run of a short game. */
static int play(const char *text, Text *requests) {
    Match *const match = match_of(MAZE, "greedy", &text, 1);
    const int size = match->programs[0]->length;
    Session *const session = session_new(match, OWNS_MATCH, 0);
    session_move(session, MOTION_CONTINUE, false, 1);
    for (int run = 1; run <= session_game(session)->ghosts[0].runs; run++)
        text_printf(requests, "%d", session_recording(session, 0, run)->request);
    session_free(session);
    return size;
}

typedef struct {
    const char *before, *saving, *after;
} Edit;

static const Edit edits[] = {
    {HEAD "if c == d\njmp out\nendif\ninc c\n" TAIL, "2 at 6: replace this 'if' with 'jeq out, c, d'\n",
     HEAD "jeq out, c, d\ninc c\n" TAIL},
    {HEAD "if c < 3\njmp out\nendif\ninc c\n" TAIL, "1 at 6: replace this 'if' with 'jlt out, c, 3'\n",
     HEAD "jlt out, c, 3\ninc c\n" TAIL},
    {HEAD "if c == d\nhlt\nendif\n" TAIL,
     "2 at 6: label line 13, and replace this 'if' with 'jeq LABEL, c, d'\n",
     HEAD "jeq end, c, d\nadd c, d\nmov a, c\nand a, 3\nint 0\nend: hlt"},
    {"N = 2\n" HEAD "jle out, c, N\ninc c\n" TAIL, "1 at 7: replace line 7 with 'jlt out, c, N + 1'\n",
     "N = 2\n" HEAD "jlt out, c, N + 1\ninc c\n" TAIL},
    {HEAD "jgt on, 3, c\njmp out\non: inc c\n" TAIL, "1 at 6: replace lines 6-7 with 'jlt out, 2, c'\n",
     HEAD "jlt out, 2, c\ninc c\n" TAIL},
    {HEAD "if c == 0\njmp out\nendif\ninc c\n" TAIL, "1 at 6: replace this 'if' with 'jeq out, c, 0'\n",
     HEAD "jeq out, c, 0\ninc c\n" TAIL},
    {HEAD "if c == d\njmp out\nelse\ninc c\nendif\n" TAIL,
     "2 at 6: replace this 'if' with 'jeq out, c, d', keeping the lines of its else\n",
     HEAD "jeq out, c, d\ninc c\n" TAIL},
    {HEAD "if c > (3 + 1) / 2\njmp out\nendif\ninc c\n" TAIL,
     "1 at 6: replace this 'if' with 'jgt out, c, (3 + 1) / 2'\n",
     HEAD "jgt out, c, (3 + 1) / 2\ninc c\n" TAIL},
    {HEAD "mov e, 1 < 2\nadd c, e\n" TAIL, "1 at 6: delete this, and write 1 < 2 for e on line 7\n",
     HEAD "add c, 1 < 2\n" TAIL},
    {HEAD "inc c\ndec c\n" TAIL, "2 at 6: these additions cancel out; delete lines 6-7\n", HEAD TAIL},
    {"macro m r\nrept 9\nxor r, 3\nmul r, 5\nendr\nendm\n" HEAD "m c\nm d\n" TAIL,
     "9 at 1: make m a proc, with 1 value passed in variables, and copied back if written; each use then "
     "takes 5 more steps\n",
     HEAD "mov r, c\ncall m\nmov c, r\nmov r, d\ncall m\nmov d, r\n" TAIL
          "var r\nproc m\nrept 9\nxor r, 3\nmul r, 5\nendr\nret\nendp\n"},
    {HEAD "jne out, c, 0\ninc c\n" TAIL, "1 at 6: replace line 6 with 'jgt out, c, 0'\n",
     HEAD "jgt out, c, 0\ninc c\n" TAIL},
    {HEAD "jmp out\n" TAIL, "1 at 6: this jumps to the next line; delete it\n", HEAD TAIL},
    {HEAD "jlt far, c, d\ninc c\n" TAIL "far: jmp out\n",
     "1 at 13: make line 6 jump straight to out, and delete this jump\n", HEAD "jlt out, c, d\ninc c\n" TAIL},
    {HEAD "mov e, 1\n" TAIL,
     "1 at 6: nothing reads this value of e; delete the line, unless a use is missing\n", HEAD TAIL},
    {HEAD TAIL "inc c\nhlt\n", "2 at 11: nothing reaches the code from here to line 12; delete it\n",
     HEAD TAIL},
    {HEAD TAIL "proc p\ninc c\nret\nendp\n", "2 at 11: nothing calls p; delete it\n", HEAD TAIL},
    {HEAD "mov e, d\nxor c, e\n" TAIL, "1 at 6: delete this, and write d for e on line 7\n",
     HEAD "xor c, d\n" TAIL},
    {HEAD "mov e, c\nmul e, d\nmov c, e\n" TAIL, "2 at 6: replace lines 6-8 with 'mul c, d'\n",
     HEAD "mul c, d\n" TAIL},
    {HEAD "inc c\nsub c, 4\ninc c\n" TAIL, "2 at 6: replace lines 6-8 with 'add c, -2'\n",
     HEAD "add c, -2\n" TAIL},
    {HEAD "jlt out, c, d\nmov a, d\nand a, 3\nint 0\nhlt\n" TAIL,
     "2 at 8: replace lines 8-10 with a jump to the same code, on lines 13-15\n",
     HEAD "jlt out, c, d\nmov a, d\njmp ask\nout: add c, d\nmov a, c\nask: and a, 3\nint 0\nhlt\n"},
    {HEAD "if c >= d\ninc c\nxor c, d\nelse\nmul c, 3\nxor c, d\nendif\n" TAIL,
     "1 at 8: replace line 8 with a jump to the same code, on line 11\n",
     HEAD "if c >= d\ninc c\njmp both\nelse\nmul c, 3\nboth: xor c, d\nendif\n" TAIL},
    {HEAD "call p\n" TAIL "proc p\ninc c\nret\nendp\n",
     "3 at 6: p is called only here; make it a macro above this line, without its last ret, and let any "
     "other ret jump to its end\n",
     HEAD "inc c\n" TAIL},
    {HEAD "call p\ncall q\ncall q\n"
          "call p\n" TAIL "proc p\ninc c\ncall q\nret\nendp\nproc q\nxor c, d\nret\nendp\n",
     "1 at 17: replace this call and its ret with 'jmp q'\n",
     HEAD "call p\ncall q\ncall q\ncall p\n" TAIL
          "proc p\ninc c\njmp q\nendp\nproc q\nxor c, d\nret\nendp\n"},
    {HEAD "mov g, out\njmp p\n" TAIL "q: xor c, d\nmov pc, h\np: mov h, back\njmp q\nback: mov pc, g\n",
     "1 at 15: pass the return address on, with 'mov h, g', and delete line 17\n",
     HEAD "mov g, out\njmp p\n" TAIL "q: xor c, d\nmov pc, h\np: mov h, g\njmp q\n"},
    {"macro m k\nrept 4\nmul c, k\nxor c, d\nendr\nendm\n" HEAD "m 3\nm 5\n" TAIL,
     "1 at 1: make m a proc, with 1 value passed in variables; each use then takes 4 more steps\n",
     HEAD "mov k, 3\ncall m\nmov k, 5\ncall m\n" TAIL
          "var k\nproc m\nrept 4\nmul c, k\nxor c, d\nendr\nret\nendp\n"},
    {"macro m\nmov e, 1\ninc c\nendm\n" HEAD "m\nm\n" TAIL,
     "2 at 2: nothing reads this value of e; delete the line, unless a use is missing\n",
     HEAD "inc c\ninc c\n" TAIL},
};

static void each_saving_is_as_large_as_it_says_and_keeps_the_moves(void **state) {
    (void)state;
    for (const Edit *edit = edits; edit < edits + COUNT(edits); edit++) {
        char *const found = savings_of(edit->before);
        Text before = {0};
        Text after = {0};
        assert_string_equal(found, edit->saving);
        assert_int_equal(play(edit->before, &before) - play(edit->after, &after),
                         strtol(edit->saving, NULL, 10));
        assert_true(before.length > 4);
        assert_string_equal(before.bytes, after.bytes);
        text_free(&before);
        text_free(&after);
        free(found);
    }
}

static void no_edit_is_offered_that_would_change_the_moves_unsaid(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {HEAD "if c < d\ninc c\nendif\n" TAIL,
         "1 at 6: write 'c <= d', if equal values may go the other way\n"},
        {HEAD "jge out, c, d\ninc c\n" TAIL,
         "1 at 6: replace line 6 with 'jgt out, c, d', if equal values need not jump\n"},
        {HEAD "add c, e\nmov e, d\n" TAIL, ""},                               /* the next run reads it */
        {HEAD "mov [7], d\nadd c, [d]\n" TAIL, ""},                           /* a pointer may */
        {HEAD "mov b, 9\nmov a, 7\nint 5\nadd c, b\n" TAIL, ""},              /* there may be no such ghost */
        {HEAD "mov e, 7\ndiv e, d\n" TAIL, ""},                               /* it may end the run */
        {"macro m r\nmov r, d\nendm\n" HEAD "m e\nm f\nadd c, f\n" TAIL, ""}, /* one use needs the line */
        {"macro m r\nrept 9\nxor r, 3\nadd r, d\nendr\nendm\n" HEAD "m c\nm d\n" TAIL,
         ""}, /* d is r in one use */
        {HEAD "if !c\njmp out\nendif\ninc c\n" TAIL, ""},
        {"macro m x\nif x\ninc c\nendif\nendm\n" HEAD "m c < d\n" TAIL, ""},
        {HEAD "inc c\nassert c\ninc c\n" TAIL, ""},
        {"while a == b\ninc a\nendwhile\nint 0\nhlt\n", ""},
        {HEAD "if c >= d\njmp out\nelse\ninc c\nendif\n" TAIL, ""},
        {HEAD "and d, 1\nadd d, jumps\nmov pc, d\njumps: jmp on\non: jmp out\n" TAIL,
         "line 8 works out an address, so no savings were sought in code that it may count on"},
        {"mov e, 1\nmov h, 3\nmov pc, 4\nhlt\nmov pc, h\n",
         "no savings were sought, since jumps go by number and line 5 works out an address"},
        {"mov e, 1\nmov h, back\njmp p\nback: hlt\np: jeq back, h, 3\nhlt\n",
         "no savings were sought, since jumps go by number and line 5 works out an address"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *const found = savings_of(cases[i][0]);
        assert_string_equal(found, cases[i][1]);
        free(found);
    }
}

static void a_program_that_is_too_long_gets_the_same_savings(void **state) {
    (void)state;
    for (const Edit *edit = edits; edit < edits + COUNT(edits); edit++) {
        char *const text = xformat("rept 256\nint 2\nendr\n%s", edit->before);
        Diagnostics diagnostics = {0};
        assert_null(ghost_assemble(source_of("t.g", text), NULL, &diagnostics));
        const Diagnostic *const last = &diagnostics.list.items[diagnostics.list.count - 1];
        char *line = NULL;
        char *const start = xformat("saves %ld: ", strtol(edit->saving, &line, 10));
        assert_contains(last->message, start);
        assert_int_equal(last->line, 3 + strtol(line + strlen(" at "), NULL, 10));
        free(start);
        diagnostics_free(&diagnostics);
        free(text);
    }
}

/* The steps that are a region's own are counted here from its code, and not from the tree. */
static void check_tree(const Recording *run) {
    const RunPath path = recording_path(run);
    const StepTree tree = step_tree(run->flow, (const RunPath *[]){&path}, 1);
    int own_steps[MAX_INSTRUCTIONS] = {0}; /* by the entry of each subroutine */
    assert_int_equal(tree.items[0].steps[0], run->count);
    for (int step = 0; step < run->count; step++)
        own_steps[run->steps[step].frame == OUTERMOST ? 0 : run->steps[run->steps[step].frame].next]++;
    for (size_t i = 0; i < tree.count; i++) {
        int own = tree.items[i].steps[0];
        for (size_t child = i + 1; child < tree.count; child++)
            own -= tree.items[child].parent == (int)i ? tree.items[child].steps[0] : 0;
        assert_true(own >= 0);
        const Region *subroutine = &tree.items[i];
        while (subroutine->kind != REGION_SUBROUTINE)
            subroutine = &tree.items[subroutine->parent];
        own_steps[subroutine->entry] -= own;
    }
    for (int entry = 0; entry < MAX_INSTRUCTIONS; entry++)
        assert_int_equal(own_steps[entry], 0);
    free(tree.items);
}

static void the_steps_add_up_exactly(void **state) {
    (void)state;
    static const char *const ghosts[] = {"hunter2", "hunter", "brilliant", "genius2", "mc10", "starter"};
    for (size_t i = 0; i < COUNT(ghosts); i++) {
        MatchOptions options = DEFAULT_MATCH_OPTIONS;
        options.ghosts = &ghosts[i];
        options.ghost_count = 1;
        options.until = 7000;
        Diagnostics none = {0};
        Session *const session = session_new(checked(match_open(&options, &none)), OWNS_MATCH, 0);
        session_move(session, MOTION_CONTINUE, false, 1);
        assert_true(session_game(session)->ghosts[0].runs > 10);
        for (int run = 1; run <= session_game(session)->ghosts[0].runs; run++)
            check_tree(session_recording(session, 0, run));
        session_free(session);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_saving_is_as_large_as_it_says_and_keeps_the_moves),
        cmocka_unit_test(no_edit_is_offered_that_would_change_the_moves_unsaid),
        cmocka_unit_test(a_program_that_is_too_long_gets_the_same_savings),
        cmocka_unit_test(the_steps_add_up_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
