/* The asserts that may be tested at one place form a group. A loop comes to that place again and again with
 * the same few values, so a group with few inputs has a memo: a cache of the inputs for which all of its
 * asserts held. */
#include "stops/assert_tests.h"

#include <string.h>

enum { MOST_INPUTS = 15, MEMO_BITS = 12, SHORTEST_WORTH_A_MEMO = 100 };

typedef struct {
    bool is_set;
    int32_t inputs[MOST_INPUTS];
} MemoKey;

typedef struct {
    LIST(size_t) asserts;
    size_t length;                       /* of their texts */
    int input_count;                     /* it stops at MOST_INPUTS + 1 */
    const Expr *inputs[MOST_INPUTS + 1]; /* the cells, memory and terms that they read */
    MemoKey *memo;                       /* keys that have held, by their hashes; or null */
} AssertGroup;

struct AssertTests {
    const Program *program;
    LIST(Stop *) stops;
    AssertGroup before[MAX_INSTRUCTIONS], after[MAX_INSTRUCTIONS];
    FailedAsserts failed;
};

static void add_inputs(AssertGroup *group, const Expr *expr) {
    if (group->input_count > MOST_INPUTS)
        return;
    if (!expr_is_lvalue(expr) && expr->kind != NODE_ARRAY && expr->kind != NODE_RANGE) {
        for (size_t i = 0; i < COUNT(expr->parts) && expr->parts[i]; i++)
            add_inputs(group, expr->parts[i]);
        return;
    }
    for (int i = 0; i < group->input_count; i++)
        if (expr_same(group->inputs[i], expr))
            return;
    group->inputs[group->input_count++] = expr;
}

static void add_to_group(AssertGroup *group, const Stop *stop, size_t index) {
    PUSH(group->asserts, index);
    add_inputs(group, stop->condition);
    group->length += strlen(stop->assert->closed);
}

static void give_memo(AssertGroup *group) {
    if (group->length >= SHORTEST_WORTH_A_MEMO && group->input_count <= MOST_INPUTS)
        group->memo = xcalloc(1 << MEMO_BITS, sizeof *group->memo);
}

AssertTests *assert_tests_new(const Setup *setup, int program) {
    const Program *const own = setup->programs[program];
    if (!own->asserts.count)
        return NULL;
    AssertTests *const tests = xcalloc(1, sizeof *tests);
    tests->program = own;
    for (size_t i = 0; i < own->asserts.count; i++) {
        Stop *const stop = assert_stop(setup, program, &own->asserts.items[i]);
        PUSH(tests->stops, stop);
        for (int pc = 0; pc < own->length; pc++) {
            if (set_has(&stop->addresses, pc))
                add_to_group(&tests->before[pc], stop, i);
            if (assert_follows(stop->assert, pc))
                add_to_group(&tests->after[pc], stop, i);
        }
    }
    for (int pc = 0; pc < own->length; pc++) {
        give_memo(&tests->before[pc]);
        give_memo(&tests->after[pc]);
    }
    return tests;
}

Stop *assert_tests_stop(const AssertTests *tests, size_t index) {
    return tests->stops.items[index];
}

Set assert_tests_addresses(const AssertTests *tests) {
    Set addresses = {{0}};
    for (int pc = 0; tests && pc < tests->program->length; pc++)
        if (tests->before[pc].asserts.count || tests->after[pc].asserts.count)
            set_add(&addresses, pc);
    return addresses;
}

void assert_tests_free(AssertTests *tests) {
    if (!tests)
        return;
    for (size_t i = 0; i < tests->stops.count; i++)
        stop_free(tests->stops.items[i]);
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++) {
        free(tests->before[pc].asserts.items);
        free(tests->before[pc].memo);
        free(tests->after[pc].asserts.items);
        free(tests->after[pc].memo);
    }
    free(tests->stops.items);
    free(tests->failed.items);
    free(tests);
}

/* Where the present inputs belong in the memo, or null if they cannot be kept. */
static MemoKey *find_key(const AssertGroup *group, const Game *game, MemoKey *key) {
    Evaluation evaluation = evaluation_of(game, game->status.running);
    uint64_t hash = 0;
    *key = (MemoKey){.is_set = true};
    for (int i = 0; i < group->input_count; i++) {
        const int64_t value = expr_value(group->inputs[i], &evaluation);
        key->inputs[i] = (int32_t)value;
        if (evaluation.error || key->inputs[i] != value)
            return NULL;
        hash = (hash + (uint64_t)value) * 0x9e3779b97f4a7c15U;
    }
    return &group->memo[hash >> (64 - MEMO_BITS)];
}

/* `from` is the instruction that has just been executed, or -1 before one. */
static const FailedAsserts *test_group(AssertTests *tests, const AssertGroup *group, const Game *game,
                                       int from) {
    const int ghost = game->status.running;
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    MemoKey key;
    MemoKey *const known = group->memo ? find_key(group, game, &key) : NULL;
    tests->failed.count = 0;
    if (known && known->is_set && memcmp(known->inputs, key.inputs, sizeof key.inputs) == 0)
        return &tests->failed;
    bool all_hold = true;
    for (size_t i = 0; i < group->asserts.count; i++) {
        const Stop *const stop = tests->stops.items[group->asserts.items[i]];
        Evaluation evaluation = evaluation_of(game, ghost);
        if (!expr_value(stop->condition, &evaluation) && !evaluation.error)
            continue;
        all_hold = false;
        const bool is_reached = from < 0
                                    ? assert_is_before(stop, cpu)
                                    : assert_was_passed(stop->assert, &tests->program->code[from], from, cpu);
        if (is_reached)
            PUSH(tests->failed, group->asserts.items[i]);
    }
    if (known && all_hold)
        *known = key;
    return &tests->failed;
}

const FailedAsserts *test_asserts_before(AssertTests *tests, const Game *game) {
    return test_group(tests, &tests->before[game->ghosts[game->status.running].cpu.pc], game, -1);
}

const FailedAsserts *test_asserts_after(AssertTests *tests, const Game *game, int pc) {
    return test_group(tests, &tests->after[pc], game, pc);
}
