/* Random structured programs, assembled and run, against a direct evaluation of their trees. */
#include <string.h>

#include "asm/vocabulary.h"
#include "debug/motion.h"
#include "debug/stops.h"
#include "tests/support/support.h"

enum { PLACES = 7, PLACE_C = 5, ROUTINES = 2, MAX_NODES = 800, NO_NODE = -1 };

static const char *const places[PLACES] = {"x", "y", "z[0]", "z[1]", "z[1 + 1]", "c", "d"};
static const int table[] = {7, 0, 255, 1};

typedef enum { A_PLACE, A_CONSTANT, AN_ENTRY, THE_PARAMETER, THE_COUNTER } TermKind;

typedef struct {
    TermKind kind;
    int number;
} Side;

typedef enum {
    DO_SUM,
    DO_ASSERT,
    DO_LEAVE,
    DO_CALL,
    DO_MACRO,
    DO_BREAK,
    DO_CONTINUE,
    DO_JUMP,
    DO_IF,
    DO_SKIP,
    DO_WHILE,
    DO_REPT,
    NODE_KINDS,
    /* These are only in tests: */
    DO_COMPARE,
    DO_AND,
    DO_OR,
    DO_NOT
} Action;

typedef struct {
    Action action;
    int choice; /* the opcode, the comparison, the routine or the count */
    Side sides[2];
    int body, otherwise, next; /* a test has its operands in the first two */
    int test;
    int line;
} Node;

typedef struct {
    int calls, macros; /* how many of each it may use */
    bool in_proc, in_macro, in_rept, in_while;
    int depth;
} Context;

typedef struct {
    Random random;
    Node nodes[MAX_NODES];
    int count;
    int main, procs[ROUTINES], macros[ROUTINES];
    Text text;
    int line;
    /* The evaluation: */
    uint8_t values[PLACES];
    int failures[MAX_NODES], steps;
} Tree;

static const Operator comparisons[] = {OPERATOR_UNEQUAL, OPERATOR_AT_MOST, OPERATOR_AT_LEAST,
                                       OPERATOR_EQUAL,   OPERATOR_LESS,    OPERATOR_GREATER};

static int pick(Tree *tree, int count) {
    return (int)(random_next(&tree->random) % (uint64_t)count);
}

static Side random_side(Tree *tree, Context context) {
    static const int constants[] = {0, 0, 1, 2, 3, 128, 254, 255};
    const int kind = pick(tree, 10);
    if (kind < 2 && (context.in_macro || context.in_rept))
        return (Side){context.in_rept && (kind || !context.in_macro) ? THE_COUNTER : THE_PARAMETER};
    if (kind == 2)
        return (Side){AN_ENTRY, pick(tree, COUNT(table))};
    return kind < 7 ? (Side){A_PLACE, pick(tree, PLACES)}
                    : (Side){A_CONSTANT, constants[pick(tree, COUNT(constants))]};
}

static int random_test(Tree *tree, Context context, int depth) {
    const int index = tree->count++;
    Node node = {.action = depth && pick(tree, 3) ? (Action)(DO_AND + pick(tree, 3)) : DO_COMPARE,
                 .choice = pick(tree, COUNT(comparisons)),
                 .sides = {random_side(tree, context), random_side(tree, context)}};
    if (node.action != DO_COMPARE)
        node.body = random_test(tree, context, depth - 1);
    if (node.action == DO_AND || node.action == DO_OR)
        node.otherwise = random_test(tree, context, depth - 1);
    tree->nodes[index] = node;
    return index;
}

static int random_block(Tree *tree, Context context, int most);

static Node random_node(Tree *tree, Context context) {
    static const Opcode sums[] = {OP_MOV, OP_ADD, OP_SUB, OP_XOR};
    Node node = {(Action)pick(tree, context.depth < 3 ? NODE_KINDS : DO_IF),
                 pick(tree, COUNT(comparisons)),
                 {random_side(tree, context), random_side(tree, context)},
                 NO_NODE,
                 NO_NODE};
    const int routines = node.action == DO_CALL ? context.calls : context.macros;
    if (node.action == DO_CALL || node.action == DO_MACRO)
        node.choice = routines ? pick(tree, routines) : NO_NODE;
    const bool leaves = node.action == DO_LEAVE || node.action == DO_JUMP;
    if (node.choice == NO_NODE || (leaves && (context.in_macro || !context.depth)) ||
        ((node.action == DO_BREAK || node.action == DO_CONTINUE) && !context.in_while))
        node.action = DO_SUM;
    if (node.action == DO_SUM) {
        node.choice = sums[pick(tree, COUNT(sums))];
        node.sides[0] = (Side){A_PLACE, pick(tree, PLACES)};
    }
    node.choice = node.action == DO_SKIP || node.action == DO_REPT ? node.choice % 3 : node.choice;
    if (node.action == DO_LEAVE) /* hlt, ret, or a tail call of proc 0 */
        node.choice = context.in_proc ? 1 + pick(tree, 1 + context.calls) : 0;
    if (node.action == DO_IF || node.action == DO_WHILE) {
        node.test = random_test(tree, context, pick(tree, 4));
        const Node *first = &tree->nodes[node.test];
        while (first->action != DO_COMPARE)
            first = &tree->nodes[first->body];
        node.sides[0] = first->sides[0];
    }
    context.in_while |= node.action == DO_WHILE;
    context.depth++;
    context.in_rept |= node.action == DO_REPT;
    if (node.action == DO_IF || node.action == DO_SKIP || node.action == DO_WHILE || node.action == DO_REPT)
        node.body = random_block(tree, context, 2);
    if (node.action == DO_IF && pick(tree, 2))
        node.otherwise = random_block(tree, context, 2);
    return node;
}

static int random_block(Tree *tree, Context context, int most) {
    int first = NO_NODE;
    for (int count = pick(tree, most + 1); count > 0 && tree->count < MAX_NODES / 2; count--) {
        Node node = random_node(tree, context);
        node.next = first;
        first = tree->count++;
        tree->nodes[first] = node;
    }
    return first;
}

__attribute__((format(printf, 2, 3))) static void add_line(Tree *tree, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&tree->text, format, arguments);
    va_end(arguments);
    text_add(&tree->text, "\n");
    tree->line++;
}

typedef struct {
    char text[16];
} Spelling;

static Spelling spell(Side side) {
    Spelling spelling;
    if (side.kind == A_CONSTANT || side.kind == AN_ENTRY)
        snprintf(spelling.text, sizeof spelling.text, side.kind == AN_ENTRY ? "t[%d]" : "%d", side.number);
    else
        snprintf(spelling.text, sizeof spelling.text, "%s",
                 side.kind == A_PLACE       ? places[side.number]
                 : side.kind == THE_COUNTER ? "i"
                                            : "p");
    return spelling;
}

/* It has brackets only where they are needed, or where `choice` is 0. */
static void write_test(Text *out, const Tree *tree, int index, Action outer) {
    const Node *const node = &tree->nodes[index];
    const bool has_brackets = outer == DO_NOT || (outer == DO_AND && node->action == DO_OR) || !node->choice;
    text_add(out, has_brackets ? "(" : "");
    if (node->action == DO_COMPARE)
        text_printf(out, "%s %s %s", spell(node->sides[0]).text, operators[comparisons[node->choice]].sign,
                    spell(node->sides[1]).text);
    text_add(out, node->action == DO_NOT ? "!" : "");
    if (node->action != DO_COMPARE)
        write_test(out, tree, node->body, node->action);
    if (node->action == DO_AND || node->action == DO_OR) {
        text_add(out, node->action == DO_AND ? " && " : " || ");
        write_test(out, tree, node->otherwise, node->action);
    }
    text_add(out, has_brackets ? ")" : "");
}

static void write_block(Tree *tree, int index);

/* Every loop steps its left side, if it can, and the ghost's budget cuts short those that never end. */
static void write_nested(Tree *tree, const Node *node, int index) {
    const Spelling left = spell(node->sides[0]);
    const Spelling right = spell(node->sides[1]);
    if (node->action == DO_SKIP)
        add_line(tree, "%s past%d, %s, %s", keywords[KEY_JNE + node->choice].name, index, left.text,
                 right.text);
    else if (node->action == DO_REPT)
        add_line(tree, "rept %d, i", node->choice);
    else {
        Text test = {0};
        write_test(&test, tree, node->test, DO_OR);
        add_line(tree, "%s %s", node->action == DO_IF ? "if" : "while", test.bytes);
        text_free(&test);
    }
    if (node->action == DO_WHILE && node->sides[0].kind == A_PLACE)
        add_line(tree, "add %s, 63", left.text);
    write_block(tree, node->body);
    if (node->otherwise != NO_NODE) {
        add_line(tree, "else");
        write_block(tree, node->otherwise);
    }
    if (node->action == DO_SKIP)
        add_line(tree, "past%d:", index);
    else
        add_line(tree, node->action == DO_IF ? "endif" : node->action == DO_WHILE ? "endwhile" : "endr");
}

static void write_block(Tree *tree, int index) {
    for (; index != NO_NODE; index = tree->nodes[index].next) {
        Node *const node = &tree->nodes[index];
        const Spelling left = spell(node->sides[0]);
        const Spelling right = spell(node->sides[1]);
        node->line = tree->line + 1;
        switch (node->action) {
        case DO_SUM: add_line(tree, "%s %s, %s", opcodes[node->choice].name, left.text, right.text); break;
        case DO_ASSERT:
            add_line(tree, "assert %s%s%s", left.text, operators[comparisons[node->choice]].sign, right.text);
            break;
        case DO_LEAVE: add_line(tree, "%s", (const char *[]){"hlt", "ret", "jmp p0"}[node->choice]); break;
        case DO_BREAK: add_line(tree, "break"); break;
        case DO_CONTINUE: add_line(tree, "continue"); break;
        case DO_JUMP: add_line(tree, "jmp out"); break;
        case DO_CALL: add_line(tree, "call p%d", node->choice); break;
        case DO_MACRO: add_line(tree, "m%d %s", node->choice, left.text); break;
        default: write_nested(tree, node, index); break;
        }
    }
}

static void grow(Tree *tree) {
    add_line(tree, "table t = 7, 0, -1, 1");
    for (int i = 0; i < ROUTINES; i++) {
        tree->macros[i] = random_block(tree, (Context){.macros = i, .in_macro = true, .depth = 1}, 3);
        add_line(tree, "macro m%d p", i);
        write_block(tree, tree->macros[i]);
        add_line(tree, "endm");
    }
    for (int i = 0; i < PLACES; i++) {
        tree->values[i] = (uint8_t)(pick(tree, 4) - 1);
        add_line(tree, "mov %s, %d", places[i], tree->values[i]);
    }
    tree->main = random_block(tree, (Context){ROUTINES, ROUTINES}, 7);
    write_block(tree, tree->main);
    add_line(tree, "hlt");
    add_line(tree, "out: xor c, 85");
    add_line(tree, "hlt");
    for (int i = 0; i < ROUTINES; i++) {
        tree->procs[i] = random_block(tree, (Context){i, ROUTINES, true}, 3);
        add_line(tree, "proc p%d", i);
        write_block(tree, tree->procs[i]);
        add_line(tree, "ret");
        add_line(tree, "endp");
    }
    add_line(tree, "var x, y, z[3]");
}

typedef enum { GOES_ON, BREAKS, CONTINUES, RETURNS, HALTS } Leaving;

typedef struct {
    Side parameter;
    int counter;
} Frame;

static int value_of(const Tree *tree, Side side, Frame frame) {
    side = side.kind == THE_PARAMETER ? frame.parameter : side;
    if (side.kind == A_PLACE || side.kind == AN_ENTRY)
        return side.kind == A_PLACE ? tree->values[side.number] : table[side.number];
    return side.kind == THE_COUNTER ? frame.counter : side.number;
}

static bool holds(const Tree *tree, const Node *node, Frame frame) {
    const int left = value_of(tree, node->sides[0], frame);
    const int right = value_of(tree, node->sides[1], frame);
    const bool results[] = {left != right, left <= right,  left >= right,
                            left == right, (left < right), (left > right)};
    return results[node->choice];
}

static bool passes(const Tree *tree, int index, Frame frame) {
    const Node *const node = &tree->nodes[index];
    switch (node->action) {
    case DO_AND: return passes(tree, node->body, frame) && passes(tree, node->otherwise, frame);
    case DO_OR: return passes(tree, node->body, frame) || passes(tree, node->otherwise, frame);
    case DO_NOT: return !passes(tree, node->body, frame);
    default: return holds(tree, node, frame);
    }
}

static uint8_t sum(Opcode opcode, int left, int right) {
    const int results[OPCODE_COUNT] = {
        [OP_MOV] = right, [OP_ADD] = left + right, [OP_SUB] = left - right, [OP_XOR] = left ^ right};
    return (uint8_t)results[opcode];
}

static Leaving run_block(Tree *tree, int index, Frame frame);

static Leaving run_rept(Tree *tree, const Node *node, Frame frame) {
    Leaving leaving = GOES_ON;
    for (frame.counter = 0; leaving == GOES_ON && frame.counter < node->choice; frame.counter++)
        leaving = run_block(tree, node->body, frame);
    return leaving;
}

static Leaving run_while(Tree *tree, const Node *node, Frame frame) {
    while (passes(tree, node->test, frame)) {
        if (node->sides[0].kind == A_PLACE)
            tree->values[node->sides[0].number] += 63;
        const Leaving leaving = ++tree->steps > BUDGET ? HALTS : run_block(tree, node->body, frame);
        if (leaving != GOES_ON && leaving != CONTINUES)
            return leaving == BREAKS ? GOES_ON : leaving;
    }
    return GOES_ON;
}

static Leaving run_node(Tree *tree, int index, Frame frame) {
    const Node *const node = &tree->nodes[index];
    const Side first = node->sides[0];
    const bool is_passed_on = first.kind == THE_PARAMETER || first.kind == THE_COUNTER;
    switch (node->action) {
    case DO_SUM:
        tree->values[first.number] =
            sum((Opcode)node->choice, tree->values[first.number], value_of(tree, node->sides[1], frame));
        return GOES_ON;
    case DO_ASSERT: tree->failures[index] += !holds(tree, node, frame); return GOES_ON;
    case DO_LEAVE:
        if (node->choice == 2 && run_block(tree, tree->procs[0], frame) == HALTS)
            return HALTS;
        return node->choice ? RETURNS : HALTS;
    case DO_BREAK: tree->failures[index]++; return BREAKS;
    case DO_CONTINUE: return CONTINUES;
    case DO_JUMP: tree->values[PLACE_C] ^= 85; return HALTS;
    case DO_CALL: return run_block(tree, tree->procs[node->choice], frame) == HALTS ? HALTS : GOES_ON;
    case DO_MACRO:
        if (first.kind != THE_PARAMETER)
            frame.parameter = is_passed_on ? (Side){A_CONSTANT, frame.counter} : first;
        return run_block(tree, tree->macros[node->choice], frame);
    case DO_IF: return run_block(tree, passes(tree, node->test, frame) ? node->body : node->otherwise, frame);
    case DO_SKIP: return holds(tree, node, frame) ? GOES_ON : run_block(tree, node->body, frame);
    case DO_REPT: return run_rept(tree, node, frame);
    default: return run_while(tree, node, frame);
    }
}

static Leaving run_block(Tree *tree, int index, Frame frame) {
    Leaving leaving = GOES_ON;
    for (; index != NO_NODE && leaving == GOES_ON; index = tree->nodes[index].next)
        leaving = run_node(tree, index, frame);
    return leaving;
}

/* Every `break` that has been assembled gets a breakpoint, even if a branch does its jump. */
static void add_breakpoints(Session *session, const Tree *tree) {
    for (int index = 0; index < tree->count; index++) {
        const FileLine line = {MAIN_FILE, tree->nodes[index].line};
        const Set addresses = program_addresses_on(session_program(session), line);
        if (tree->nodes[index].action != DO_BREAK || !set_size(&addresses))
            continue;
        Text error = {0};
        StopSpec spec = stop_spec(STOP_BREAK, 0);
        spec.location = location_of_line(session_program(session), 0, line);
        assert_non_null(session_add_stop(session, &spec, &error));
        stop_spec_free(&spec);
    }
}

/* Plays the ghost's first run, and takes each failed assert and each `break` off the tree's count. */
static void play(Session *session, Tree *tree) {
    add_breakpoints(session, tree);
    for (Arrival arrival;
         (arrival = session_move(session, MOTION_CONTINUE, false, 1)).kind == ARRIVED_AT_STOP;)
        for (const Hit *hit = arrival.hits->items; hit < LIST_END(*arrival.hits); hit++)
            for (int index = 0; index < tree->count; index++)
                tree->failures[index] -=
                    tree->nodes[index].line ==
                    (hit->assert ? hit->assert->span.line : hit->stop->spec.location.number);
}

static void compare(Session *session, const Tree *tree) {
    for (int i = 0; i < PLACES; i++) {
        Text error = {0};
        Expr *const place =
            checked(expr_parse_all(places[i], global_context(session_program(session)), &error));
        if (session_cpu(session)->cells[place->value] != tree->values[i])
            fail_msg("%s should be %d after:\n%s", places[i], tree->values[i], tree->text.bytes);
        expr_free(place);
    }
    for (int index = 0; index < tree->count; index++)
        if (tree->failures[index])
            fail_msg("the count of line %d is out by %d in:\n%s", tree->nodes[index].line,
                     tree->failures[index], tree->text.bytes);
}

/* Returns false for a program that is too long, or that runs too long. */
static bool try_tree(Tree *tree) {
    Diagnostics diagnostics = {0};
    Program *const program = ghost_assemble(source_of("t.g", tree->text.bytes), NULL, &diagnostics);
    if (!program)
        assert_contains(diagnostics.list.items[0].message, "at most 256 instructions");
    diagnostics_free(&diagnostics);
    if (!program)
        return false;
    program_free(program);
    const char *const text = tree->text.bytes;
    Match *const match = match_of("#####\n#\\.=#\n#####\n", "still", &text, 1);
    match->setup.until = 130;
    Session *const session = session_new(match, OWNS_MATCH, 0);
    run_block(tree, tree->main, (Frame){{0}});
    play(session, tree);
    const bool spent = session_game(session)->ghosts[0].overruns;
    assert_true(spent || tree->steps <= BUDGET);
    if (!spent)
        compare(session, tree);
    session_free(session);
    return !spent;
}

static void programs_do_what_their_trees_say(void **state) {
    (void)state;
    const char *const wanted = getenv("ROUNDS");
    const int rounds = wanted ? (int)strtol(wanted, NULL, 10) : 400;
    int compared = 0;
    for (int seed = 0; seed < rounds; seed++) {
        Tree *const tree = xcalloc(1, sizeof *tree);
        tree->random = random_stream(1, (uint64_t)seed);
        grow(tree);
        compared += try_tree(tree);
        text_free(&tree->text);
        free(tree);
    }
    assert_true(compared > rounds / 2);
}

static int size_of(const char *text) {
    Program *const program = program_of(text);
    const int size = program->length;
    program_free(program);
    return size;
}

static void joined_tests_take_no_more_than_nested_ifs(void **state) {
    (void)state;
    static const char *const tests[] = {"a == b", "a != b", "a < b", "a >= b", "a == 0", "a != 3", "a < 7"};
    static const char *const bodies[] = {"inc c", "hlt", "jmp out", "assert a", "break", "continue"};
    enum { TESTS = COUNT(tests) };
    for (int choice = 0; choice < TESTS * TESTS * TESTS; choice++)
        for (size_t body = 0; body < COUNT(bodies); body++) {
            const char *const chosen[] = {tests[choice % TESTS], tests[choice / TESTS % TESTS],
                                          tests[choice / TESTS / TESTS]};
            char *const joined =
                xformat("while d < 9\nif %s && %s && %s\n%s\nendif\ninc d\nendwhile\nout: hlt", chosen[0],
                        chosen[1], chosen[2], bodies[body]);
            char *const nested = xformat(
                "while d < 9\nif %s\nif %s\nif %s\n%s\nendif\nendif\nendif\ninc d\nendwhile\nout: hlt",
                chosen[0], chosen[1], chosen[2], bodies[body]);
            if (size_of(joined) > size_of(nested))
                fail_msg("this is longer than nested ifs:\n%s", joined);
            free(joined);
            free(nested);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(programs_do_what_their_trees_say),
                                       cmocka_unit_test(joined_tests_take_no_more_than_nested_ifs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
