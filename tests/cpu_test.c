/* Properties that tie the fast interpreter, the instruction table and the analysis to single steps. */
#include <string.h>

#include "analysis/flow.h"
#include "tests/support/support.h"
#include "timeline/effect.h"

enum { RUNS = 6 };

static void with_random_ghosts(int count, void (*test)(Game *game, const Code *code, Random *random)) {
    for (int seed = 0; seed < count; seed++) {
        Random random = random_stream((uint64_t)seed, 0);
        char *const text = random_ghost(&random);
        Match *const match = match_of(SMALL_MAZE, "still", (const char *const[]){text}, 1);
        Game *const game = game_new(&match->setup);
        Code *const code = game_decode(&match->setup, (Printer){0});
        test(game, code, &random);
        free(code);
        free(game);
        match_free(match);
        free(text);
    }
}

static void compare_with_steps(Game *game, const Code *plain, Random *random) {
    const Program *const program = game_program(game, 0);
    Traps traps = {0};
    Code *const trapped = xcalloc(1, sizeof *trapped);
    for (int pc = 0; pc < program->length; pc++)
        traps.at[pc] = !random_below(random, 6);
    code_decode(trapped, program->code, program->length, &traps, (Printer){0});
    Cpu *const fast = &game->ghosts[0].cpu;
    for (int run = 0; run < RUNS; run++) {
        const Code *const code = run % 2 ? trapped : plain;
        cpu_begin_run(fast, DOWN);
        for (Cpu slow = *fast; fast->end == RUN_GOING; slow = *fast) {
            const int stride = run < 2 ? BUDGET : 1 + random_below(random, 50);
            const int limit = MIN(BUDGET, fast->steps + stride);
            cpu_run(fast, code, &game->view, limit);
            while (slow.end == RUN_GOING && slow.steps < limit && !code->slots[slow.pc].trapped)
                cpu_step(&slow, plain, &game->view);
            assert_memory_equal(fast, &slow, offsetof(Cpu, cells) + CELL_COUNT);
            if (fast->end == RUN_GOING)
                cpu_step(fast, code, &game->view);
        }
    }
    free(trapped);
}

static void fused_runs_match_single_steps(void **state) {
    (void)state;
    with_random_ghosts(3000, compare_with_steps);
}

static int proved_count;

/* A jump whose targets were only observed in some games promises nothing of others. */
static void compare_with_analysis(Game *game, const Code *code, Random *random) {
    (void)random;
    Flow *const flow = flow_analyse(game_program(game, 0));
    Cpu *const cpu = &game->ghosts[0].cpu;
    const bool is_proved = !set_size(&flow->observed);
    proved_count += is_proved;
    for (int run = 0; is_proved && run < RUNS; run++)
        for (cpu_begin_run(cpu, DOWN); cpu->end == RUN_GOING;) {
            const Cpu before = *cpu;
            const Effect effect = effect_of(game, 0);
            cpu_step(cpu, code, &game->view);
            bool foreseen =
                set_has(&flow->successors[before.pc], cpu->end == RUN_GOING ? cpu->pc : RUN_END) ||
                cpu->end == RUN_BUDGET;
            for (int cell = 0; cell < CELL_COUNT; cell++)
                foreseen &= set_has(&flow->states[before.pc].cells[cell].values, before.cells[cell]) &&
                            (before.cells[cell] == cpu->cells[cell] || set_has(&effect.writes, cell));
            assert_true(foreseen);
        }
    free(flow);
}

static void the_analysis_foresees_all_that_happens(void **state) {
    (void)state;
    with_random_ghosts(400, compare_with_analysis);
    assert_in_range(proved_count, 200, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fused_runs_match_single_steps),
        cmocka_unit_test(the_analysis_foresees_all_that_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
