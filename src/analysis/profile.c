#include "analysis/profile.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/step_tree.h"

void profile_run(Profile *profiles, Game *game, const Code *code, int limit) {
    const int ghost = game->status.running;
    Cpu *const cpu = &game->ghosts[ghost].cpu;
    Profile *const profile = &profiles[setup_first_use(&game->setup, game_program(game, ghost))];
    while (cpu->end == RUN_GOING && cpu->steps < limit) {
        const uint8_t pc = profile->latest.addresses[cpu->steps] = cpu->pc;
        cpu_step(cpu, code, &game->view);
        profile->counts[pc]++;
        profile->jumps[pc] += cpu->pc != (uint8_t)(pc + 1);
    }
    if (cpu->end == RUN_GOING)
        return;
    profile->latest.steps = cpu->steps;
    if (!profile->lengths[cpu->steps]++)
        profile->samples[cpu->steps] = (SampleRun){game->status.tick, ghost, profile->latest};
    profile->overruns += cpu->end == RUN_BUDGET;
    profile->worst_steps = MAX(profile->worst_steps, cpu->steps);
}

void profile_play_tick(Profile *profiles, Game *game, Player *player, const Code *codes) {
    if (!game_open_tick(game, player))
        return;
    for (int ghost = game_next_due(game, 0); ghost != NO_GHOST; ghost = game_next_due(game, ghost + 1)) {
        game_begin_run(game, ghost);
        profile_run(profiles, game, &codes[ghost % game->setup.program_count], BUDGET);
        game_end_run(game, ghost);
    }
    game_end_tick(game);
}

const char *profile_one_way(const Profile *profile, const Program *program, int address) {
    const Instruction *const instruction = &program->code[address];
    const uint8_t target = isa_jump((uint8_t)address, instruction->operands[0].value);
    if (!is_branch(instruction) || fixed_jump_target(instruction) >= 0 || target == address + 1 ||
        !profile->counts[address])
        return NULL;
    const Position *const position = &program->positions[address];
    const bool taken = profile->jumps[address];
    if (taken && profile->jumps[address] != profile->counts[address])
        return NULL;
    if (position->form == FORM_TEST && !position->clause && !taken && target > address &&
        program->positions[target - 1].statement == position->statement && target - 1 > address + 1)
        return NULL; /* the entry to a `while`, whose real test is its last instruction */
    if (position->form == FORM_TEST)
        return taken != position->inverted ? "always true" : "never true";
    return taken ? "always taken" : "never taken";
}

static uint64_t count_runs(const uint64_t *lengths) {
    uint64_t runs = 0;
    for (int steps = 0; steps <= BUDGET; steps++)
        runs += lengths[steps];
    return runs;
}

int median_steps(const uint64_t lengths[BUDGET + 1]) {
    const uint64_t runs = count_runs(lengths);
    int median = 0;
    for (uint64_t shorter = 0; 2 * shorter < runs;)
        shorter += lengths[++median];
    return median;
}

static void format_runs(Text *out, const Profile *profile, const Program *program) {
    const uint64_t runs = count_runs(profile->lengths);
    const SampleRun *const worst = &profile->samples[profile->worst_steps];
    text_printf(out, "%s: %d of %d instructions; %" PRIu64 " finished run%s", program->source->name,
                program->length, MAX_INSTRUCTIONS, runs, plural(runs));
    if (profile->overruns)
        text_printf(out, ", of which %" PRIu64 " spent the budget", profile->overruns);
    text_add(out, ".\n");
    if (runs)
        text_printf(out, "A typical run takes %d of %d steps. The worst took %d, at %d:%d:0.\n",
                    median_steps(profile->lengths), BUDGET, profile->worst_steps, worst->tick, worst->ghost);
}

void profile_format_tree(Text *out, const Profile *profile, const Flow *flow) {
    const RunPath *const runs[] = {&profile->samples[median_steps(profile->lengths)].path,
                                   &profile->samples[profile->worst_steps].path};
    format_runs(out, profile, flow->program);
    if (profile->worst_steps)
        format_step_tree(out, flow, runs, (const char *[]){"typical", "worst run"}, COUNT(runs));
}

void profile_format_lines(Text *out, const Profile *profile, const Program *program) {
    int never = 0;
    int one_way = 0;
    int width = 5;
    for (int address = 0; address < program->length; address++)
        width = MAX(width, (int)strlen(program_line_name(program, address).text));
    text_printf(out, "%12s %*s  Instruction\n", "Count", width, "Line");
    for (int address = 0; address < program->length; address++) {
        const Symbol *const label = program_label_at(program, address);
        const char *const remark =
            profile->counts[address] ? profile_one_way(profile, program, address) : "never run";
        if (label)
            text_printf(out, "%*s%s:\n", 15 + width, "", label->spelling);
        const char *const written = program_written(program, address);
        text_printf(out, "%12" PRIu64 " %*s    ", profile->counts[address], width,
                    program_line_name(program, address).text);
        if (remark)
            text_printf(out, "%-39s %s\n", written, remark);
        else
            text_printf(out, "%s\n", written);
        never += !profile->counts[address];
        one_way += profile->counts[address] && remark;
    }
    format_runs(out, profile, program);
    text_printf(out, "%d of %d instructions never ran; %d branch%s only ever went one way.\n", never,
                program->length, one_way, one_way == 1 ? "" : "es");
}
