/* The asserts that may be tested at one place form a group. A loop comes to it again and again with the same
 * few values, so a group that depends only on a few cells remembers the values for which all of its asserts
 * held. */
#include "arena/assert_tests.h"

#include <string.h>

enum { MOST_KEY_CELLS = 7, MEMO_BITS = 12, SHORTEST_WORTH_A_MEMO = 100 };

typedef struct {
    LIST(size_t) asserts;
    Uses uses;
    size_t length; /* of their texts */
    int key_count;
    int key_cells[MOST_KEY_CELLS];
    uint64_t *memo; /* keys that have held, by their hashes; or null */
} AssertGroup;

struct AssertTests {
    const Program *program;
    LIST(Stop *) stops;
    AssertGroup before[MAX_INSTRUCTIONS], after[MAX_INSTRUCTIONS];
    FailedAsserts failed;
};

static void add_to_group(AssertGroup *group, const Stop *stop, size_t index) {
    const Uses *const uses = &stop->condition->uses;
    PUSH(group->asserts, index);
    set_join(&group->uses.cells, &uses->cells);
    group->uses.world |= uses->world;
    group->uses.any_memory |= uses->any_memory;
    group->length += strlen(stop->assert->closed);
}

static void give_memo(AssertGroup *group) {
    if (group->length < SHORTEST_WORTH_A_MEMO || group->uses.world || group->uses.any_memory ||
        set_size(&group->uses.cells) > MOST_KEY_CELLS)
        return;
    FOR_EACH(cell, &group->uses.cells)
        group->key_cells[group->key_count++] = cell;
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
    for (int pc = 0; pc < tests->program->length; pc++) {
        free(tests->before[pc].asserts.items);
        free(tests->before[pc].memo);
        free(tests->after[pc].asserts.items);
        free(tests->after[pc].memo);
    }
    free(tests->stops.items);
    free(tests->failed.items);
    free(tests);
}

/* It is never 0, which marks an empty place in the memo. */
static uint64_t key_of(const AssertGroup *group, const Cpu *cpu) {
    uint64_t key = 1;
    for (int i = 0; i < group->key_count; i++)
        key = key << 8 | cpu->cells[group->key_cells[i]];
    return key;
}

/* `from` is the instruction that has just been executed, or -1 before one. */
static const FailedAsserts *test_group(AssertTests *tests, const AssertGroup *group, const Game *game,
                                       int from) {
    const int ghost = game->status.running;
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    const uint64_t key = key_of(group, cpu);
    uint64_t *const known = group->memo ? &group->memo[key * 0x9e3779b97f4a7c15U >> (64 - MEMO_BITS)] : NULL;
    tests->failed.count = 0;
    if (known && *known == key)
        return &tests->failed;
    bool all_hold = true;
    for (size_t i = 0; i < group->asserts.count; i++) {
        const Stop *const stop = tests->stops.items[group->asserts.items[i]];
        Evaluation evaluation = evaluation_of(game, ghost);
        if (!expr_value(stop->condition, &evaluation) && !evaluation.error)
            continue;
        all_hold = false;
        if (from < 0 ? assert_is_before(stop, cpu)
                     : assert_was_passed(stop->assert, &tests->program->code[from], from, cpu))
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
