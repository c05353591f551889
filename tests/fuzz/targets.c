#include "tests/fuzz/targets.h"

#include <string.h>

#include "analysis/check.h"
#include "asm/source_map.h"
#include "command/completion.h"
#include "command/table.h"
#include "console/interpreter.h"
#include "dap/framing.h"
#include "dap/requests.h"
#include "expr/format.h"

static void discard(Diagnostics *diagnostics) {
    Text text = {0};
    diagnostics_format(diagnostics, &text);
    text_free(&text);
    diagnostics_free(diagnostics);
}

static Match *small_match(const char *lambdaman) {
    static const char *const ghosts[] = {BUNDLED_PREFIX "miner", BUNDLED_PREFIX "flipper"};
    static const char text[] =
        "%count :: [7]\n%slot :: h\nTABLE = 16\nstart: inc %count\nmov [0], ask\njmp store\n"
        "ask: int 0\njeq ask, %count, 5\nint 8\nhlt\nstore: mov [%slot], %count\nint 7\nmov pc, [0]\n";
    Match *const match = checked(
        match_open(&(MatchOptions){"random:9x7:1:3", lambdaman, ghosts, 2, 0, 1, 1500}, &(Diagnostics){0}));
    program_free(match->programs[0]);
    match->programs[0] =
        ghost_assemble(source_from_bytes("count.g", text, strlen(text), NULL), NULL, &(Diagnostics){0});
    return match;
}

static void play(Match *match) {
    Game *const game = game_new(&match->setup);
    Code *const codes = game_decode(&match->setup, (Printer){0});
    Player *const player = match_player(match, game, NULL);
    while (!game_over(game))
        game_play_tick(game, player, codes);
    player_free(player);
    free(codes);
    free(game);
    match_free(match);
}

/* Lifting, asserts and the frames of macros all work from what the assembler leaves. */
static void step_through(Match *match) {
    static const char *const lines[] = {
        "next 3",  "step 2",     "backtrace", "info variables", "finish",  "reverse-next 2", "reverse-finish",
        "break 2", "continue 3", "why",       "delete",         "continue"};
    Console *const console = console_new(session_new(match, OWNS_MATCH, 0), command_table, (FrontEnd){0});
    for (size_t i = 0; i < COUNT(lines); i++)
        console_execute(console, lines[i]);
    console_free(console);
}

static void fuzz_assembler(const uint8_t *bytes, size_t size) {
    Diagnostics diagnostics = {0};
    Defines defines = {0};
    defines_set(&defines, token_of("N"), (int)(size % 4));
    Program *const program =
        ghost_assemble(source_from_bytes("f", bytes, size, &diagnostics), &defines, &diagnostics);
    defines_free(&defines);
    if (program) {
        Flow *const flow = flow_analyse(program);
        Match *const match = small_match("still");
        check_ghost(flow, &diagnostics);
        free(flow);
        program_free(match->programs[0]);
        match->programs[0] = program;
        step_through(match);
    }
    discard(&diagnostics);
}

static void fuzz_maze(const uint8_t *bytes, size_t size) {
    Diagnostics diagnostics = {0};
    Maze *const maze = maze_parse(source_from_bytes("f", bytes, size, &diagnostics), true, &diagnostics);
    if (maze) {
        Match *const match = small_match("cautious");
        check_maze(maze, &diagnostics);
        maze_free(match->maze);
        match->setup.maze = match->maze = maze;
        play(match);
    }
    discard(&diagnostics);
}

/* A real budget would let one endless loop use up the fuzzer's time. */
static void run_machine(const GccCode *code) {
    Machine machine;
    Value result = 0;
    machine_init(&machine, code);
    machine.kept[KEPT_STEP] = heap_pair(&machine.heap, TAG_CLOSURE, 0, machine.kept[KEPT_NO_FRAME]);
    for (int run = 0; run < 3; run++) {
        if (machine_run(&machine, KEPT_STATE, KEPT_WORLD, 30000, &result) == GCC_FINISHED &&
            tag_of(result) == TAG_PAIR) {
            const Value *const pair = to_words(result, TAG_PAIR);
            machine.kept[KEPT_STATE] = pair[0];
            machine.kept[tag_of(pair[1]) == TAG_CLOSURE ? KEPT_STEP : KEPT_WORLD] = pair[1];
        } else {
            machine_undo(&machine);
        }
        machine.undoable = true;
    }
    machine_free(&machine);
}

static void fuzz_lambdaman(const uint8_t *bytes, size_t size) {
    Diagnostics diagnostics = {0};
    Source *const source = source_from_bytes("f", bytes, size, &diagnostics);
    const GccProgram program = source ? gcc_parse(source, &diagnostics) : (GccProgram){0};
    GccCode *const code = program.count ? gcc_decode(&program) : NULL;
    if (code)
        run_machine(code);
    free(code);
    free(program.items);
    source_free(source);
    discard(&diagnostics);
}

static void fuzz_expression(const uint8_t *bytes, size_t size) {
    static Match *match;
    static Game *game;
    if (!match) {
        match = small_match("still");
        game = game_new(&match->setup);
    }
    char *const text = xstrndup((const char *)bytes, size);
    KeptValues kept = {0};
    const ExprContext context = {.scope =
                                     scope_at(match->programs[0], 0, program_span(match->programs[0], 0)),
                                 .kept = &kept,
                                 .occasion = FOR_STOP};
    Text scratch = {0};
    Evaluation evaluation = evaluation_of(game, 0);
    evaluation.assigns = true;
    Expr *const expr = expr_parse_all(text, context, &scratch);
    Format *const format = format_parse(text, context, &scratch);
    if (expr)
        expr_value(expr, &evaluation);
    if (format)
        format_print(format, &evaluation, &scratch);
    expr_free(expr);
    format_free(format);
    kept_free(&kept);
    text_free(&scratch);
    free(text);
}

/* A stop's commands can loop for ever, as Ctrl-C is there to end. */
static void count_output(void *context, Tone tone, const char *text) {
    static int writes;
    (void)tone;
    (void)text;
    if (++writes % 2000 == 0)
        *(atomic_int *)context = 1;
}

static void count_progress(void *context, const Game *game) {
    (void)game;
    for (int i = 0; i < 100; i++)
        count_output(context, TONE_RESULT, "");
}

static void fuzz_commands(const uint8_t *bytes, size_t size) {
    atomic_int interrupt = 0;
    Console *const console =
        console_new(session_new(small_match(size % 2 ? "keys" : "greedy"), OWNS_MATCH, 20000), command_table,
                    (FrontEnd){.write = count_output,
                               .progress_hooks = {&interrupt, count_progress, &interrupt},
                               .context = &interrupt});
    char *const text = xstrndup((const char *)bytes, size);
    char *rest = text;
    console->is_confined = true;
    for (const char *line = NULL; (line = strsep(&rest, "\n")); interrupt = 0) {
        Lines matches = {0};
        console_complete(console, line, strlen(line), "", &matches);
        lines_clear(&matches);
        console_enter(console, line);
    }
    free(text);
    console_free(console);
}

static bool send_nowhere(void *context, const Text *bytes) {
    count_output(context, TONE_RESULT, bytes->bytes);
    return true;
}

static Console *open_small_game(void *context, const Lines *words, Lines *commands,
                                Diagnostics *diagnostics) {
    (void)context, (void)words, (void)commands, (void)diagnostics;
    Console *const console =
        console_new(session_new(small_match("greedy"), OWNS_MATCH, 20000), command_table, (FrontEnd){0});
    console->is_confined = true;
    return console;
}

static int stay_in_folder(const char *folder) {
    (void)folder;
    return 0;
}

static void begin_work(void *context, Interruptibility work) {
    (void)work;
    *(atomic_int *)context = 0;
}

static void receive(Adapter *adapter, json_t *message) {
    if (message)
        adapter_receive(adapter, message);
    if (adapter->console)
        adapter->console->front.progress_hooks =
            (ProgressHooks){adapter->host.interrupted, count_progress, adapter->host.context};
    adapter_work(adapter);
    json_decref(message);
}

/* The bytes are read twice: as frames, in pieces; and as a message on each line, which mutations keep whole.
 */
static void fuzz_protocol(const uint8_t *bytes, size_t size) {
    atomic_int interrupt = 0;
    Adapter *const adapter = adapter_new((AdapterHost){send_nowhere, open_small_game, stay_in_folder, "/",
                                                       begin_work, &interrupt, &interrupt});
    Framer framer = {0};
    Text error = {0};
    json_t *message = NULL;
    FramingResult result = FRAMING_INCOMPLETE;
    for (size_t fed = 0, piece = 1 + size % 97; fed < size && result != FRAMING_BROKEN; fed += piece) {
        framer_feed(&framer, (const char *)bytes + fed, MIN(piece, size - fed));
        while ((result = framer_next(&framer, &message, &error)) == FRAMING_MESSAGE ||
               result == FRAMING_BAD_MESSAGE)
            receive(adapter, message);
    }
    char *const text = xstrndup((const char *)bytes, size);
    for (char *rest = text; rest;)
        receive(adapter, json_loads(strsep(&rest, "\n"), 0, NULL));
    free(text);
    text_free(&error);
    framer_free(&framer);
    adapter_free(adapter);
}

const FuzzTarget fuzz_targets[] = {
    {"assembler", fuzz_assembler},
    {"maze", fuzz_maze},
    {"lambdaman", fuzz_lambdaman},
    {"expression", fuzz_expression},
    {"commands", fuzz_commands},
    {"protocol", fuzz_protocol},
    {NULL, NULL},
};
