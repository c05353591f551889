#include "tests/support/support.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command/table.h"

static void assert_no_errors(Diagnostics *diagnostics) {
    Text text = {0};
    diagnostics_format(diagnostics, &text);
    if (diagnostics->errors)
        fail_msg("%s", text.bytes);
    text_free(&text);
    diagnostics_free(diagnostics);
}

Source *source_of(const char *name, const char *text) {
    Diagnostics diagnostics = {0};
    Source *const source = source_from_bytes(name, text, strlen(text), &diagnostics);
    assert_no_errors(&diagnostics);
    return source;
}

Program *program_of(const char *text) {
    Diagnostics diagnostics = {0};
    Program *const program = ghost_assemble(source_of("test.g", text), NULL, &diagnostics);
    assert_no_errors(&diagnostics);
    return program;
}

Match *match_of(const char *maze, const char *lambdaman, const char *const *ghosts, int count) {
    Diagnostics diagnostics = {0};
    Match *const match = xcalloc(1, sizeof *match);
    match->maze = *maze == '#' ? maze_parse(source_of("test.txt", maze), false, &diagnostics)
                               : maze_open(maze, false, &diagnostics);
    match->lambdaman = lambdaman_open(lambdaman, &diagnostics);
    assert_no_errors(&diagnostics);
    for (int i = 0; i < count; i++)
        match->programs[i] = program_of(ghosts[i]);
    match->setup = (Setup){match->maze, (const Program *const *)match->programs,
                           count,       strcmp(lambdaman, "none") != 0,
                           1,           NEVER};
    return match;
}

const char *source_path(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("SOURCE_DIR"), name);
    return path;
}

char *read_whole(const char *path) {
    Diagnostics diagnostics = {0};
    Source *const source = source_open_file(path, SOURCE_SCRIPT, &diagnostics);
    assert_no_errors(&diagnostics);
    Text text = {0};
    for (int line = 1; line <= source_line_count(source); line++)
        text_printf(&text, "%s\n", source_line(source, line));
    source_free(source);
    return text_take(&text);
}

static Operand random_operand(Random *random, Role role, int address, int length) {
    if (role == ROLE_INTERRUPT)
        return (Operand){OPERAND_CONSTANT, (uint8_t)random_below(random, INTERRUPT_COUNT)};
    if (role == ROLE_TARGET) /* mostly forwards, or nearly every run would spend its budget */
        return (Operand){OPERAND_CONSTANT,
                         (uint8_t)(random_below(random, 6) ? address + random_below(random, 6)
                                                           : random_below(random, length))};
    static const OperandKind kinds[] = {
        OPERAND_REGISTER, OPERAND_REGISTER, OPERAND_REGISTER, OPERAND_MEMORY,   OPERAND_MEMORY,
        OPERAND_INDIRECT, OPERAND_CONSTANT, OPERAND_CONSTANT, OPERAND_CONSTANT, OPERAND_PC};
    const OperandKind kind = kinds[random_below(random, role == ROLE_READ ? (int)COUNT(kinds) : 6)];
    return (Operand){
        (uint8_t)kind,
        (uint8_t)random_below(random, kind == OPERAND_CONSTANT && !random_below(random, 4) ? 256 : 4)};
}

char *random_ghost(Random *random) {
    const int length = random_below(random, 10) ? 4 + random_below(random, 40) : MAX_INSTRUCTIONS;
    Text text = {0};
    for (int address = 0; address < length - 2; address++) {
        const int pick = random_below(random, OPCODE_COUNT + 7);
        Instruction instruction = {.opcode = (uint8_t)(pick < OP_HLT ? pick : (pick % 2 ? OP_MOV : OP_INT))};
        for (int i = 0; i < opcodes[instruction.opcode].operand_count; i++)
            instruction.operands[i] =
                random_operand(random, opcodes[instruction.opcode].roles[i], address, length);
        if (instruction.opcode == OP_MOV && !random_below(random, 8))
            instruction.operands[0].kind = OPERAND_PC;
        if (length > 6 && address + 6 < length && !random_below(random, 20)) {
            text_printf(&text, "mov [9],%d\nmov pc,%d\nmov pc,%d\ninc c\nmov pc,[9]\n", address + 2,
                        address + 3, address + 5);
            address += 4;
            continue;
        }
        format_instruction(&text, &instruction);
        text_add(&text, "\n");
    }
    text_add(&text, random_below(random, 8) ? "int 0\nhlt\n" : "and a,3\nint 0\n");
    return text_take(&text);
}

Console *console_of(Match *match, size_t history_cap, FrontEnd front) {
    return console_new(session_new(match, OWNS_MATCH, history_cap), command_table, front);
}

static void capture(void *context, Tone tone, const char *text) {
    (void)tone;
    text_add(context, text);
}

FrontEnd capturing(Text *output) {
    return (FrontEnd){.write = capture, .context = output};
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' is not in:\n%s", part, text);
}

void assert_same_game(const Game *a, const Game *b) {
    const Status *const x = &a->status;
    const Status *const y = &b->status;
    assert_true(x->tick == y->tick && x->running == y->running && x->score == y->score &&
                x->lives == y->lives && x->pills_left == y->pills_left && x->fright_end == y->fright_end &&
                x->outcome == y->outcome && x->work == y->work);
    assert_memory_equal(x->clocks, y->clocks, sizeof x->clocks);
    assert_memory_equal(&a->view.lambdaman, &b->view.lambdaman, sizeof(Pose));
    assert_int_equal(memcmp(a->view.ghosts, b->view.ghosts, sizeof a->view.ghosts), 0);
    assert_int_equal(memcmp(a->view.squares, b->view.squares, sizeof a->view.squares), 0);
    for (int ghost = 0; ghost < a->view.ghost_count; ghost++)
        assert_memory_equal(&a->ghosts[ghost], &b->ghosts[ghost], offsetof(Ghost, cpu.cells) + CELL_COUNT);
}

char *random_command(Random *random, const char *const *patterns, size_t count) {
    Text command = {0};
    for (const char *cursor = patterns[random_below(random, (int)count)]; *cursor; cursor++)
        if (*cursor == '%' && cursor[1] && strchr("dt", cursor[1]))
            text_printf(&command, "%d", random_below(random, *++cursor == 't' ? 9000 : 4));
        else
            text_append(&command, cursor, 1);
    return text_take(&command);
}

void remove_folder(const char *path) {
    DIR *const folder = checked(opendir(path));
    for (const struct dirent *entry = NULL; (entry = readdir(folder));)
        if (entry->d_type != DT_DIR)
            assert_int_equal(unlinkat(dirfd(folder), entry->d_name, 0), 0);
    closedir(folder);
    assert_int_equal(rmdir(path), 0);
}
