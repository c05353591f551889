/* A name means what it means in the source. Seeded programs use `n` for a global, a proc's variable, a
 * macro's variable, a parameter and a counter. A model says what it is in each frame at each step, and the
 * prompt, a reopened session and the editor protocol must agree. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "dap/requests.h"
#include "debug/frames.h"
#include "tests/support/support.h"

enum {
    SEEDS = 25,
    MACROS = 3,
    PROCS = 2,
    MOST_STATEMENTS = 3,
    MOST_FRAMES = 8,
    MOST_CELLS = 100,
    CONSTANT = -1
};
enum { GLOBAL_N, GLOBAL_G, FIRST_LOCAL };

typedef enum { ADD_N, USE_MACRO, REPEAT, CALL, INCLUDE } StatementKind;
typedef enum { PASS_N, PASS_G, PASS_CONSTANT } Passing;
typedef enum { N_IS_OUTER, N_IS_VARIABLE, N_IS_PARAMETER } Declaration;

typedef struct {
    StatementKind kind;
    int callee; /* the macro or proc; a rept or an include holds `add h, n`, and a use of this macro unless it
                   is -1 */
    Passing passing;
    bool counter_is_n;
} Statement;

typedef struct {
    Declaration declaration;
    int count;
    Statement statements[MOST_STATEMENTS + 1];
} Body;

typedef struct {
    Body main, macros[MACROS], procs[PROCS];
} Tree;

/* ---- Making a program ---- */

/* It uses only macros below `macros`. A parameter `n` would be put into the rept's own line. */
static Body random_body(Random *random, Declaration declaration, int macros, int proc) {
    Body body = {declaration, 1 + random_below(random, MOST_STATEMENTS - 1)};
    for (int i = 0; i < body.count; i++) {
        static const StatementKind kinds[] = {ADD_N, USE_MACRO, USE_MACRO, REPEAT, INCLUDE};
        Statement *const statement = &body.statements[i];
        statement->kind = kinds[random_below(random, COUNT(kinds))];
        statement->callee = macros ? random_below(random, macros) : -1;
        statement->passing = (Passing)random_below(random, PASS_CONSTANT + 1);
        statement->counter_is_n = declaration != N_IS_PARAMETER && random_below(random, 3);
        if (!macros && statement->kind == USE_MACRO)
            statement->kind = ADD_N;
    }
    if (proc >= 0)
        body.statements[body.count++] = (Statement){CALL, proc};
    return body;
}

/* Each proc is called once, so that no variable has a value from an earlier call. */
static Tree random_tree(Random *random) {
    Tree tree;
    for (int i = 0; i < MACROS; i++)
        tree.macros[i] = random_body(random, (Declaration)random_below(random, N_IS_PARAMETER + 1), i, -1);
    for (int i = 0; i < PROCS; i++)
        tree.procs[i] = random_body(random, (Declaration)random_below(random, N_IS_PARAMETER), MACROS, i - 1);
    tree.main = random_body(random, N_IS_OUTER, MACROS, PROCS - 1);
    return tree;
}

static void write_file(const char *path, const Text *text) {
    assert_true(file_replace(path, text, &(Text){0}));
}

static void write_use(Text *out, const Statement *statement) {
    static const char *const arguments[] = {"n", "g1", "77"};
    if (statement->callee >= 0)
        text_printf(out, "m%d %s\n", statement->callee, arguments[statement->passing]);
}

static void write_include(Text *out, const Statement *statement) {
    char *const path = xformat("%d_%d.inc", statement->callee + 1, statement->passing);
    Text lines = {0};
    text_add(&lines, "add h, n\n");
    write_use(&lines, statement);
    write_file(path, &lines);
    text_printf(out, "include \"%s\"\n", path);
    text_free(&lines);
    free(path);
}

static void write_body(Text *out, const Body *body) {
    text_add(out, body->declaration == N_IS_VARIABLE ? "var n\nmov n, h\ninc h\n" : "");
    for (const Statement *statement = body->statements; statement < body->statements + body->count;
         statement++) {
        if (statement->kind == ADD_N) {
            text_add(out, "add h, n\n");
        } else if (statement->kind == USE_MACRO) {
            write_use(out, statement);
        } else if (statement->kind == CALL) {
            text_printf(out, "call p%d\n", statement->callee);
        } else if (statement->kind == INCLUDE) {
            write_include(out, statement);
        } else {
            text_printf(out, "rept 2, %s\nadd h, n\n", statement->counter_is_n ? "n" : "i");
            write_use(out, statement);
            text_add(out, "endr\n");
        }
    }
}

static void write_tree(const Tree *tree) {
    Text out = {0};
    text_add(&out, "var n, g1\n");
    for (int i = 0; i < MACROS; i++) {
        text_printf(&out, "macro m%d %s\n", i, tree->macros[i].declaration == N_IS_PARAMETER ? "n" : "k");
        write_body(&out, &tree->macros[i]);
        text_add(&out, "endm\n");
    }
    text_add(&out, "mov n, 200\nmov g1, 150\nmov h, 10\n");
    write_body(&out, &tree->main);
    text_add(&out, "hlt\n");
    for (int i = 0; i < PROCS; i++) {
        text_printf(&out, "proc p%d\n", i);
        write_body(&out, &tree->procs[i]);
        text_add(&out, "ret\nendp\n");
    }
    write_file("p.g", &out);
    text_free(&out);
}

/* ---- The model ---- */

typedef struct {
    int cell; /* of the model, or CONSTANT */
    uint8_t constant;
} Referent;

typedef struct {
    Referent n;        /* on the frame's present line */
    Referent variable; /* what a macro that it uses sees, since a parameter or a counter is not passed on */
    bool has_begun;
} ModelFrame;

/* The state before one instruction. */
typedef struct {
    uint8_t h, cells[MOST_CELLS];
    int frame_count;
    Referent frames[MOST_FRAMES]; /* innermost first */
} ModelStep;

typedef struct {
    const Tree *tree;
    ModelStep now;
    int cell_count, depth;
    ModelFrame frames[MOST_FRAMES];
    LIST(ModelStep) steps;
} Model;

static uint8_t value_of(const ModelStep *step, Referent referent) {
    return referent.cell == CONSTANT ? referent.constant : step->cells[referent.cell];
}

/* A macro that has done nothing yet is no frame. */
static void take_step(Model *model) {
    ModelStep step = model->now;
    for (int i = model->depth; i-- > 0;) {
        if (model->frames[i].has_begun)
            step.frames[step.frame_count++] = model->frames[i].n;
        model->frames[i].has_begun = true;
    }
    PUSH(model->steps, step);
}

static void add_n(Model *model) {
    take_step(model);
    model->now.h += value_of(&model->now, model->frames[model->depth - 1].n);
}

static void run_statement(Model *model, const Statement *statement);

static void run_body(Model *model, const Body *body, ModelFrame frame, bool returns) {
    ModelFrame *const own = &model->frames[model->depth++];
    *own = frame;
    if (body->declaration == N_IS_VARIABLE) {
        assert_true(model->cell_count < MOST_CELLS);
        own->n = own->variable = (Referent){model->cell_count++};
        take_step(model);
        model->now.cells[own->n.cell] = model->now.h;
        take_step(model);
        model->now.h++;
    }
    for (int i = 0; i < body->count; i++)
        run_statement(model, &body->statements[i]);
    if (returns)
        take_step(model);
    model->depth--;
}

static void use_macro(Model *model, const Statement *statement) {
    if (statement->callee < 0)
        return;
    const ModelFrame *const user = &model->frames[model->depth - 1];
    const Body *const body = &model->tree->macros[statement->callee];
    const Referent arguments[] = {user->n, {GLOBAL_G}, {CONSTANT, 77}};
    const Referent n = body->declaration == N_IS_PARAMETER ? arguments[statement->passing] : user->variable;
    run_body(model, body, (ModelFrame){n, user->variable, false}, false);
}

static void run_statement(Model *model, const Statement *statement) {
    ModelFrame *const frame = &model->frames[model->depth - 1];
    const Referent outside = frame->n;
    if (statement->kind == CALL) {
        take_step(model);
        take_step(model);
        run_body(model, &model->tree->procs[statement->callee], (ModelFrame){{GLOBAL_N}, {GLOBAL_N}, true},
                 true);
        return;
    }
    for (int turn = 0; turn < (statement->kind == REPEAT ? 2 : 1); turn++) {
        if (statement->kind == REPEAT && statement->counter_is_n)
            frame->n = (Referent){CONSTANT, (uint8_t)turn};
        if (statement->kind != USE_MACRO)
            add_n(model);
        if (statement->kind != ADD_N)
            use_macro(model, statement);
    }
    frame->n = outside;
}

/* Its steps begin after the three instructions that set the globals. */
static Model run_model(const Tree *tree) {
    Model model = {tree, {.h = 10, .cells = {[GLOBAL_N] = 200, [GLOBAL_G] = 150}}, FIRST_LOCAL};
    run_body(&model, &tree->main, (ModelFrame){{GLOBAL_N}, {GLOBAL_N}, true}, true);
    return model;
}

/* ---- The prompt ---- */

typedef struct {
    Console *console;
    Text output;
} Prompt;

static Match *open_match(void) {
    static const char *const ghosts[] = {"p.g"};
    const MatchOptions match_options = {"random:5x5:0:1", "still", ghosts, 1, 0, 1, 1000};
    Diagnostics diagnostics = {0};
    Match *const match = match_open(&match_options, &diagnostics);
    if (!match)
        fail_msg("%s:%d: %s", diagnostics.list.items[0].file, diagnostics.list.items[0].line,
                 diagnostics.list.items[0].message);
    return match;
}

static void open_prompt(Prompt *prompt) {
    *prompt = (Prompt){0};
    prompt->console = console_of(open_match(), MEGABYTE, capturing(&prompt->output));
}

static void close_prompt(Prompt *prompt) {
    console_free(prompt->console);
    text_free(&prompt->output);
}

/* Returns the number that its output ends with. */
__attribute__((format(printf, 2, 3))) static int type(Prompt *prompt, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    text_clear(&prompt->output);
    if (!console_enter(prompt->console, line.bytes))
        fail_msg("%s: %s\n%s", line.bytes, text_string(&prompt->output), read_whole("p.g"));
    text_free(&line);
    const char *const space = strrchr(text_string(&prompt->output), ' ');
    return (int)strtol(space ? space : text_string(&prompt->output), NULL, 10);
}

static void assert_frames(Prompt *prompt, const ModelStep *step) {
    assert_int_equal(type(prompt, "output h"), step->h);
    for (int level = 0; level < step->frame_count; level++) {
        type(prompt, "frame %d", level);
        assert_int_equal(type(prompt, "output n"), value_of(step, step->frames[level]));
        assert_int_equal(type(prompt, "output ::n"), step->cells[GLOBAL_N]);
    }
    assert_false(session_select_frame(prompt->console->session, step->frame_count, &prompt->output));
}

/* A display is set at one step and read at the next, where its frame may be gone, and in a reopened session.
 */
static void assert_display(Prompt *prompt, const ModelStep *step, Referent shown) {
    assert_int_equal(type(prompt, "info display"), value_of(step, shown));
}

static void check_prompt(const Model *model, Random *random) {
    Prompt live;
    Prompt reopened;
    Referent shown = {GLOBAL_N};
    open_prompt(&live);
    open_prompt(&reopened);
    type(&live, "display n");
    type(&live, "stepi 2");
    for (const ModelStep *step = model->steps.items; step < model->steps.items + model->steps.count; step++) {
        const int level = random_below(random, step->frame_count);
        type(&live, "stepi");
        assert_frames(&live, step);
        assert_display(&live, step, shown);
        type(&live, "frame %d", level);
        type(&live, "save session saved");
        type(&reopened, "source saved");
        assert_int_equal(type(&reopened, "output n"), value_of(step, step->frames[level]));
        assert_display(&reopened, step, shown);
        shown = step->frames[level];
        type(&live, "undisplay");
        type(&live, "display n");
    }
    for (size_t i = model->steps.count - 1; i-- > 0;) {
        type(&live, "reverse-stepi");
        assert_frames(&live, &model->steps.items[i]);
    }
    close_prompt(&live);
    close_prompt(&reopened);
}

/* ---- The editor ---- */

static bool keep_response(void *context, const Text *bytes) {
    json_t **const body = context;
    json_t *const message = checked(json_loads(strchr(bytes->bytes, '{'), 0, NULL));
    if (strcmp(string_in(message, "type"), "response") == 0) {
        if (!is_true_in(message, "success"))
            fail_msg("%s", bytes->bytes);
        json_decref(*body);
        *body = json_incref(json_object_get(message, "body"));
    }
    json_decref(message);
    return true;
}

static Console *open_game(void *context, const Lines *words, Lines *commands, Diagnostics *diagnostics) {
    (void)context, (void)words, (void)commands, (void)diagnostics;
    return console_of(open_match(), MEGABYTE, (FrontEnd){0});
}

static void ignore_work(void *context, Interruptibility work) {
    (void)context, (void)work;
}

/* Takes over the arguments. The body lasts until the next response. */
static const json_t *ask(Adapter *adapter, const char *command, json_t *arguments) {
    json_t *const request =
        json_pack("{si ss ss so}", "seq", 1, "type", "request", "command", command, "arguments", arguments);
    adapter_receive(adapter, request);
    adapter_work(adapter);
    json_decref(request);
    return *(json_t **)adapter->host.context;
}

static int evaluate(Adapter *adapter, const char *expression, int frame) {
    const json_t *const body =
        ask(adapter, "evaluate",
            json_pack("{ss si ss}", "expression", expression, "frameId", frame, "context", "watch"));
    return (int)strtol(string_in(body, "result"), NULL, 10);
}

static int variables_of(Adapter *adapter, int frame) {
    const json_t *const body = ask(adapter, "scopes", json_pack("{si}", "frameId", frame));
    return integer_in(json_array_get(json_object_get(body, "scopes"), 0), "variablesReference");
}

/* The row of the global is there, by one name or another. No two rows share a name, and each row's expression
 * means the same in the outermost frame. */
static const char *check_rows(Adapter *adapter, const ModelStep *step, int level) {
    const json_t *const body =
        ask(adapter, "variables", json_pack("{si}", "variablesReference", variables_of(adapter, 1 + level)));
    json_t *const rows = json_incref(json_object_get(body, "variables"));
    json_t *const values = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *const row = json_array_get(rows, i);
        const int value = (int)strtol(string_in(row, "value"), NULL, 10);
        assert_null(json_object_get(values, string_in(row, "name")));
        json_object_set_new(values, string_in(row, "name"), json_integer(value));
        assert_int_equal(evaluate(adapter, string_in(row, "evaluateName"), step->frame_count), value);
    }
    const char *const global = step->frames[level].cell == GLOBAL_N ? "n" : "::n";
    assert_int_equal(integer_in(values, global), step->cells[GLOBAL_N]);
    if (json_object_get(values, "n"))
        assert_int_equal(integer_in(values, "n"), value_of(step, step->frames[level]));
    json_decref(values);
    json_decref(rows);
    return global;
}

static void set_row(Adapter *adapter, int level, const char *name, int value) {
    ask(adapter, "setVariable",
        json_pack("{si ss so}", "variablesReference", variables_of(adapter, 1 + level), "name", name, "value",
                  json_sprintf("%d", value)));
}

static void check_editor(const Model *model) {
    const atomic_int never = 0;
    json_t *body = NULL;
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    Adapter *const adapter =
        adapter_new((AdapterHost){keep_response, open_game, chdir, folder, ignore_work, &never, &body});
    ask(adapter, "initialize", json_object());
    ask(adapter, "launch", json_pack("{ss sb}", "program", "p.g", "stopOnEntry", true));
    ask(adapter, "configurationDone", json_object());
    for (int i = -2; i < (int)model->steps.count; i++) {
        ask(adapter, "stepIn", json_pack("{si ss}", "threadId", 1, "granularity", "instruction"));
        const ModelStep *const step = i < 0 ? NULL : &model->steps.items[i];
        for (int level = 0; step && level < step->frame_count; level++) {
            assert_int_equal(evaluate(adapter, "n", 1 + level), value_of(step, step->frames[level]));
            const char *const global = check_rows(adapter, step, level);
            set_row(adapter, level, global, 201);
            assert_int_equal(evaluate(adapter, "[0]", 1), 201);
            set_row(adapter, level, global, step->cells[GLOBAL_N]);
        }
    }
    adapter_free(adapter);
    json_decref(body);
}

static void a_name_means_the_same_as_in_the_source(void **state) {
    (void)state;
    char folder[] = "/tmp/ghostdbg-test-XXXXXX";
    size_t steps = 0;
    assert_int_equal(chdir(checked(mkdtemp(folder))), 0);
    for (int seed = 0; seed < SEEDS; seed++) {
        Random random = random_stream((uint64_t)seed, 3);
        const Tree tree = random_tree(&random);
        const Model model = run_model(&tree);
        if (model.steps.count + 3 <= MAX_INSTRUCTIONS) {
            write_tree(&tree);
            check_prompt(&model, &random);
            check_editor(&model);
            steps += model.steps.count;
        }
        free(model.steps.items);
    }
    assert_true(steps > 20 * SEEDS);
    remove_folder(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_name_means_the_same_as_in_the_source)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
