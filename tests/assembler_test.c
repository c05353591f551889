#include <string.h>

#include "tests/support/support.h"

static char *plain_form(const char *text) {
    Program *const program = program_of(text);
    Text plain = {0};
    for (int address = 0; address < program->length; address++) {
        format_instruction(&plain, &program->code[address]);
        text_add(&plain, "\n");
    }
    program_free(program);
    return text_take(&plain);
}

static void assert_refused(const char *text, const char *message) {
    Diagnostics diagnostics = {0};
    Text shown = {0};
    assert_null(ghost_assemble(source_of("t.g", text), NULL, &diagnostics));
    diagnostics_format(&diagnostics, &shown);
    assert_contains(shown.bytes, message);
    text_free(&shown);
    diagnostics_free(&diagnostics);
}

static void assert_all_assemble(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *const plain = plain_form(cases[i][0]);
        assert_string_equal(plain, cases[i][1]);
        free(plain);
    }
}

static void accepts_the_whole_grammar(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"mov a, 010\nmov b, 0xfF\nmov c, -128", "mov a,10\nmov b,255\nmov c,128\n"},
        {"one: two: jmp two", "mov pc,0\n"},
        {"macro m unused\nhlt\nendm\nm 1 &", "hlt\n"},
        {"macro m n\nif n > 127\ninc a\nendif\nendm\nm -1\nm 1", "inc a\n"},
        {"again: call p\nhlt\nproc p\ninc a\njlt again, a, 3\nret\nendp",
         "mov [0],2\nmov pc,3\nhlt\ninc a\njlt 0,a,3\nmov pc,[0]\n"},
        {"jmp end\nend:", "mov pc,1\n"},
        {"%a :: [3]\nmov a, %a", "mov a,[3]\n"},
        {"alias p, h\nmov [p], pc", "mov [h],pc\n"},
        {".def n 7\nconst m n\nint m", "int 7\n"},
        {"%x :: [9]\nhlt\nx: mov %x, x\njeq %x, $x, @x\njmp %x", "hlt\nmov [9],1\njeq 1,[9],1\nmov pc,1\n"},
        {"%v = 1\nV equ 1\nmov a v", "mov a,1\n"},
        {"equ: jeq equ, a, b\njmp equ", "jeq 0,a,b\nmov pc,0\n"},
        {"%ret :: [1]\njmp %ret", "mov pc,[1]\n"},
        {"mov\xc2\xa0"
         "a,\xc2\xa0"
         "1\rhlt\r",
         "mov a,1\nhlt\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void new_words_and_signs_take_nothing_from_old_programs(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"var = 1\nif: set equ 2\ncall :: [3]\nret: mov call, var\njeq if, set, ret",
         "mov [3],1\njeq 0,2,0\n"},
        {"N-1 = 4\nmov a -1\nmov[1]-2\nadd a, N-1", "mov a,255\nmov [1],254\nadd a,4\n"},
        {"%x :: [1]\n.y = 2\nmov %x[2]\nmov a%x\nmov %x.y", "mov [1],[2]\nmov a,[1]\nmov [1],2\n"},
        {"!: jeq ! a b\nok!=3\n!x: mov a, ok!\njmp !x", "jeq 0,a,b\nmov a,3\nmov pc,1\n"},
        {"LEFT = 9\nindex = 1\nwall: mov a, left\nint index\nmov b, WALL", "mov a,9\nint 1\nmov b,0\n"},
        {"300: 1<2: jmp 300\nmov a, 1<2", "mov pc,0\nmov a,0\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void calculates_as_c_does(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"mov a, 2 + 3 * 4 << 1 | 1\nmov a, 1000 / 7 % 100\nmov a, ~0\nmov a, -(2 - 5)",
         "mov a,29\nmov a,42\nmov a,255\nmov a,3\n"},
        {"N = -1\nmov a, N * 2\nmov a, N+1\nmov a, (N+8)%4\nmov [N], !N",
         "mov a,254\nmov a,0\nmov a,3\nmov [255],0\n"},
        {"N = 0\nmov a, N && 1 / N\nmov N ? a : b, N ? 1 / N : N!=1", "mov a,0\nmov b,1\n"},
        {"T = 16\nX = T -1\nmov [T + 1] [X -1]\nl: jmp l + 2", "mov [17],[14]\nmov pc,3\n"},
        {"set n, 1\nK = n\nset n, n + K\nmov a, n\nmov a, K\n.set @r b\ninc @r", "mov a,2\nmov a,1\ninc b\n"},
        {"mov a, Power_Pill\nint position\nint print", "mov a,3\nint 5\nint 8\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void gives_out_the_lowest_free_cells(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"var x, y[2], w\n%old :: [0]\nmov x, [3]\nmov y[1], &w", "mov [1],[3]\nmov [5],2\n"},
        {"var x\nvar z[2] at 0, y\nmov x &y\nmov z[1], [&x + 1]", "mov [2],3\nmov [1],[3]\n"},
        {"mov a, y[N - 1]\nvar y [N]\nN = 3", "mov a,[2]\n"},
        {"go: table t = 0 -1, go, end\nend: inc [&t + 4]", "mov [1],255\nmov [3],2\ninc [4]\n"},
        {"call p\nmov a, p.x\nhlt\nproc p\nvar x\nret\nendp\nvar x",
         "mov [2],2\nmov pc,4\nmov a,[0]\nhlt\nmov pc,[2]\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

/* These layouts are part of the saved formats. */
static void joined_tests_take_the_fewest_jumps(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"if a == 1 || b == 2\ninc c\nendif", "jeq 3,a,1\njeq 3,b,2\nmov pc,4\ninc c\n"},
        {"if a != 1 && !(b > c)\ninc c\nendif", "jeq 3,a,1\njgt 3,b,c\ninc c\n"},
        {"if a == c && b == d\njmp met\nendif\ninc c\nmet: hlt",
         "jeq 2,a,c\nmov pc,3\njeq 4,b,d\ninc c\nhlt\n"},
        {"if a == c && b == d\nhlt\nendif", "jeq 3,a,c\nmov pc,4\nhlt\njeq 2,b,d\n"},
        {"if a && !b\ninc c\nendif", "jeq 3,a,0\njgt 3,b,0\ninc c\n"},
        {"N = -1\nif N == 255 && a || 0 && b\ninc c\nendif", "jeq 2,a,0\ninc c\n"},
        {"N = -1\nif N < 0 && 1\ninc c\nendif", "inc c\n"},
        {"if 0 && a\nnonsense\nendif\nhlt", "hlt\n"},
        {"while a < 4 && b != c\ninc a\nendwhile", "jgt 4,a,3\njeq 4,b,c\ninc a\nmov pc,0\n"},
        {"while 1\ninc a\nif a == b\nbreak\nendif\nendwhile", "inc a\njeq 3,a,b\nmov pc,0\n"},
        {"while 1\nif a != b\ninc c\nbreak\nelse\ncontinue\nendif\nendwhile",
         "jeq 3,a,b\ninc c\nmov pc,4\nmov pc,0\n"},
        {"while 1\ncontinue\nendwhile", "mov pc,1\nmov pc,0\n"},
        {"top: if a == 0 || b == 0\njmp top\nendif", "jgt 2,a,0\nmov pc,0\njeq 1,b,0\n"},
        {"if a || b\ninc c\nelse\nassert 0\nendif\nhlt", "jgt 2,a,0\njeq 3,b,0\ninc c\nhlt\n"},
        {"break = 1\ncontinue: mov a, break\njmp continue", "mov a,1\nmov pc,0\n"},
        {"call p\nhlt\nproc p\njmp q\nendp\nproc q\nret\nendp",
         "mov [0],2\nmov pc,3\nhlt\nmov [1],[0]\nmov pc,5\nmov pc,[1]\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void blocks_take_the_fewest_jumps(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"if a>=b\ninc c\nendif", "jlt 2,a,b\ninc c\n"},
        {"if a < b\ninc c\nendif", "jlt 2,a,b\nmov pc,3\ninc c\n"},
        {"if a < 7\ninc c\nendif", "jgt 2,a,6\ninc c\n"},
        {"if 0 == a\ninc c\nendif", "jlt 2,0,a\ninc c\n"},
        {"if a == b\ninc c\nelse\ninc d\nendif", "jeq 3,a,b\ninc d\nmov pc,4\ninc c\n"},
        {"if a != b\nhlt\nelse\ninc d\nendif", "jeq 2,a,b\nhlt\ninc d\n"},
        {"if a != b\nmov h, pc\njmp 9\nelse\ninc d\nendif",
         "jeq 4,a,b\nmov h,pc\nmov pc,9\nmov pc,5\ninc d\n"},
        {"while a < b\ninc a\nendwhile", "mov pc,2\ninc a\njlt 1,a,b\n"},
        {"while a != b\ninc a\nendwhile", "jeq 3,a,b\ninc a\nmov pc,0\n"},
        {"while 1\ninc a\nendwhile", "inc a\nmov pc,0\n"},
        {"if !LATER\nno such thing\nelse\nhlt\nendif\nLATER = 1", "hlt\n"},
        {"if -1 > 127\nhlt\nendif", "hlt\n"},
        {"while a < 3\nl: mov h, l + 2\njmp 9\nendwhile", "jgt 4,a,2\nmov h,3\nmov pc,9\njlt 1,a,3\n"},
        {"jge 0, 1, 2", "jlt 2,1,2\nmov pc,0\n"},
        {"x: jne x, a, b", "jeq 2,a,b\nmov pc,0\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void macros_keep_their_names_apart(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {".macro m p q=1\nmov \\p, q * 2\n.endm\nm a\nm [3], 1 + 2\nm q=4 p=b",
         "mov a,2\nmov [3],6\nmov b,8\n"},
        {"macro m t\njeq done, a, b\njmp t\ndone: endm\nm done\nm done\ndone:",
         "jeq 2,a,b\nmov pc,4\njeq 4,a,b\nmov pc,4\n"},
        {"macro word n\nvar n\nendm\nmacro here n\nn:\nendm\nword x\nword y\nhere z\nmov y, z",
         "mov [1],0\n"},
        {"macro m\nvar t\nK = 5\ninc t\nendm\nm\nm\nmov a, K", "inc [0]\ninc [1]\nmov a,5\n"},
        {"macro m a\nmov a, \\a\nendm\nmacro n a\nmov a, a\nendm\nm c\nn d", "mov a,c\nmov d,d\n"},
        {"macro ret s=S\njmp s\nendm\nmacro jeq x, y, t\njeq t, x, y\nendm\nS = h\nret\njeq a, b, 0",
         "mov pc,h\njeq 0,a,b\n"},
        {"macro down n\nif n > 0\nint n\ndown n - 1\nendif\nendm\ndown N\nN = 2", "int 2\nint 1\n"},
        {"macro unless x, y\nif x != y\nendm\nmacro fi\nendif\nendm\nunless a, b\ninc a\nfi\nunless 1, "
         "1\ninc b\nfi",
         "jeq 2,a,b\ninc a\nmov pc,4\ninc b\n"},
        {"n = 3\nmacro m n\nmov a, 10%n\nmov b, !n\nendm\nm 4\nm 1 - 2 + 2",
         "mov a,2\nmov b,0\nmov a,0\nmov b,0\n"},
        {"q = 9\nmacro in p=1, q=2\nmov p, q\nendm\nmacro out p\nin p=p\nendm\nout [q]", "mov [9],2\n"},
        {"rept 2, i\nrept i + 1, j\nl: jeq l, i, j\nendr\nendr\nrept 0\n?\nendr",
         "jeq 0,0,0\njeq 1,1,0\njeq 2,1,1\n"},
    };
    assert_all_assemble(cases, COUNT(cases));
}

static void hides_no_slip(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"jmp left", "undefined name 'left'"},
        {"mov pc, left", "undefined name 'left'"},
        {"mov a, %up", "undefined name '%up'"},
        {"mov a, request", "undefined name 'request'"},
        {"inc left", "is a built-in constant"},
        {"var index\nint index", "hides the interrupt's name"},
        {"N = 3\nmov a, N-1", "write 'N - 1'"},
        {"N = 3\nmov a, N -1", "a space on both sides"},
        {"if a<b\nendif", "write 'a < b'"},
        {"mov a, 16 * 16", "256 is out of range"},
        {"mov a, 1 / 0", "division by zero"},
        {"var y[2]\ninc y[2]", "index 2 is outside 'y'"},
        {"var y[2]\ninc y[a]", "an index must be a constant"},
        {"var y[2]\nmov y[1]", "expected 2 operands"},
        {"var y\ninc [y + 1]", "& gives its address"},
        {"var b\nhlt", "'b' is a register"},
        {"var y[200], z[57]\nhlt", "no room for 'z'"},
        {"var y[2] at 255\nhlt", "past [255]"},
        {"table t = 1, 0\ninc t[1]", "'t' is a table"},
        {"mov a, n\nset n, 1", "not set above"},
        {"if -1 < 0\nendif", "holds if -1 is negative, but fails if it is the byte 255"},
        {"N = 200\nif N > -1\nendif", "holds if -1 is negative"},
        {"macro m n\nif n > -1\nendif\nendm\nm 127", "holds if -1 is negative"},
        {"call p\nhlt\nproc p\njeq q, a, 0\nback: ret\nendp\nproc q\ninc a\ncall p\njmp p.back\nendp",
         "t.g:9:1: error: a proc has one return cell"},
        {"call p\nhlt\nsub: call p\nmov pc, h\nproc p\ninc a\njgt back, a, 1\nmov h, back\njmp sub\nback: "
         "ret\nendp",
         "a jump leads from 'p' to this call"},
        {"while a < b\nif a > 1\nendwhile", "t.g:2:1: error: this 'if' has no 'endif'"},
        {"inc a\nproc p\nret\nendp", "can run into 'p'"},
        {"hlt\nproc p\njeq x, a, b\nret\nx: endp", "run off the end of 'p'"},
        {"jmp p\nproc p\nret\nendp", "use call"},
        {"call p\nhlt\nproc p\ncall q\nret\nendp\nproc q\ncall p\nret\nendp", "recursive: p -> q -> p"},
        {"call x\nx: ret", "'x' is not a proc"},
        {"inc x\nhlt\nproc p\nvar x\nret\nendp", "write 'p.x'"},
        {"m\nmacro m\nendm", "define a macro above its first use"},
        {"jne 0, a, b\nmacro jne\nendm", "define a macro above its first use"},
        {"macro m p\nendm\nm", "needs an argument for 'p'"},
        {"macro m\nvar t\nendm\nm\nm\ninc t", "they differ"},
        {"assert nothing > 1\nhlt", "undefined name 'nothing'"},
        {"N = 4\nrept N, n\nadd a, N - n\nendr", "'N' would mean the local 'n'"},
        {"FAR = 3\nhlt\nproc p\nvar far\nmov far, FAR\nret\nendp", "'FAR' would mean the local 'far'"},
        {"int home\nhlt\nproc home\nret\nendp", "hides the interrupt's name"},
        {"assert a > -1\nhlt", "where an instruction would have 255"},
        {"if a = 1\nendif", "to compare, write =="},
        {"var y\nvar z[2] at &y + 1\nhlt", "must lie within"},
        {"macro m p\nendm\nm 1, p=2", "already has an argument"},
        {"mov a, 99999999999999999999 & 3", "out of range"},
        {"assert a = 1\nhlt", "To compare, use =="},
        {"x: if y == x\nhlt\nendif\ny: hlt", "'y' does not settle"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void refuses_bad_tests_and_jumps(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"if a & 1\nendif", "calculates only with constants"},
        {"if (a < b) + 1\nendif", "a test of cells has no value"},
        {"mov a, !b", "a test of cells has no value"},
        {"if !a == b\nendif", "a test of cells has no value"},
        {"if a && 200 > -1\nendif", "this comparison holds if -1 is negative"},
        {"if a||a||a||a||a||a||a||a||a||a||a||a||a||a||a||a||a\nendif", "at most 16 times"},
        {"break", "'break' is in no 'while'"},
        {"while a < 1\ncall p\nendwhile\nhlt\nproc p\ncontinue\nret\nendp", "'continue' is in no 'while'"},
        {"call p\nhlt\nproc p\njmp q\nendp\nproc q\ncall p\nret\nendp", "cannot be recursive"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void refuses_what_runs_away(void **state) {
    (void)state;
    assert_refused("macro m\nm\nm\nendm\nm", "this macro uses itself without end");
    assert_refused("rept 60000\nrept 60000\nendr\nendr", "at most 2000000 characters");
    assert_refused("macro m x\nm (x + x)\nendm\nm 1", "at most 2000000 characters");
    assert_refused("rept 60000\nhlt\nendr", "has at least 10000");
    assert_refused("rept 4000\nx = 1\nendr\nrept 60000\nset y, x + x\nendr\nhlt", "takes too long");
    assert_refused("rept 1000000\nendr", "from 0 to 65536");
    assert_refused("rept 300\nl: endr\nrept 4000\nl: endr\nhlt", "at most 4096 labels");
}

static void names_the_place_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"%count :: [1]\ninc %cuont",
         "t.g:2:5: error: undefined name '%cuont'; did you mean '%count'?\ninc %cuont\n    ^\n"},
        {"x: hlt\nX: hlt", "t.g:1:1: note: 'x' is first defined here"},
        {"p = q\nq = p\nhlt", "is circular"},
        {"mov a, -129", "-129 is out of range"},
        {"%m :: [1]\ninc [%m]", "already stands for memory"},
        {"mvo a, 1", "did you mean 'mov'?"},
        {"hlt 1", "expected 0 operands"},
        {"mov a, [1", "expected ']'"},
        {"hlt # done", "a comment starts with ';'"},
        {"; nothing\n", "has no instructions"},
        {"inc\ninc 1\nint 9", "t.g:3:5:"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void refuses_past_its_limits(void **state) {
    (void)state;
    Text chain = {0};
    Text names = {0};
    Text errors = {0};
    for (int i = 0; i < 5000; i++) {
        text_printf(&chain, i < 300 ? "n%d = n%d\n" : "; %d %d\n", i, i + 1);
        text_printf(&names, "n%d = 1\n", i);
        text_add(&errors, "?\n");
    }
    text_add(&chain, "n300 = 1\nhlt\n");
    assert_refused(chain.bytes, "a chain of more than 256 later names");
    assert_refused(names.bytes, "at most 4096 labels and definitions");
    assert_refused(errors.bytes, "Only the first 50 errors are shown.");
    text_free(&chain);
    text_free(&names);
    text_free(&errors);
}

static void keeps_positions_and_spellings(void **state) {
    (void)state;
    Program *const program = program_of("%Count :: [7]\n\nTop:  inc   %COUNT ; up\n");
    Text text = {0};
    format_cell(&text, program, CELL_MEMORY + 7);
    format_address(&text, program, 0);
    text_add(&text, program_written(program, 0));
    assert_string_equal(text.bytes, "%CountTopinc %COUNT");
    assert_int_equal(program->positions[0].span.line, 3);
    assert_int_equal(program->positions[0].span.column, 7);
    text_free(&text);
    program_free(program);
}

static void plain_form_assembles_to_itself(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        char *const text = random_ghost(&random);
        char *const plain = plain_form(text);
        assert_string_equal(plain, text);
        free(plain);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_the_whole_grammar),
        cmocka_unit_test(names_the_place_and_the_cause),
        cmocka_unit_test(new_words_and_signs_take_nothing_from_old_programs),
        cmocka_unit_test(calculates_as_c_does),
        cmocka_unit_test(gives_out_the_lowest_free_cells),
        cmocka_unit_test(blocks_take_the_fewest_jumps),
        cmocka_unit_test(joined_tests_take_the_fewest_jumps),
        cmocka_unit_test(macros_keep_their_names_apart),
        cmocka_unit_test(hides_no_slip),
        cmocka_unit_test(refuses_bad_tests_and_jumps),
        cmocka_unit_test(refuses_what_runs_away),
        cmocka_unit_test(refuses_past_its_limits),
        cmocka_unit_test(keeps_positions_and_spellings),
        cmocka_unit_test(plain_form_assembles_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
