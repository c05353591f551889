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

static void accepts_the_whole_grammar(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"mov a, 010\nmov b, 0xfF\nmov c, -128", "mov a,10\nmov b,255\nmov c,128\n"},
        {"one: two: jmp two", "mov pc,0\n"},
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
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *const plain = plain_form(cases[i][0]);
        assert_string_equal(plain, cases[i][1]);
        free(plain);
    }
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
        cmocka_unit_test(accepts_the_whole_grammar),      cmocka_unit_test(names_the_place_and_the_cause),
        cmocka_unit_test(refuses_past_its_limits),        cmocka_unit_test(keeps_positions_and_spellings),
        cmocka_unit_test(plain_form_assembles_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
