#include "debug/flips.h"

#include "debug/runs.h"
#include "debug/state.h"

bool is_conditional(const Instruction *instruction) {
    const Operand *const operands = instruction->operands;
    return is_branch(instruction) && !same_operand(operands[1], operands[2]) &&
           (operands[1].kind != OPERAND_CONSTANT || operands[2].kind != OPERAND_CONSTANT);
}

static const Code *code_of(const Timeline *timeline, const Recording *run) {
    return &timeline->codes[run->ghost % timeline->setup.program_count];
}

static Cpu flipped(Cpu cpu, const Program *program, const Code *code) {
    const Instruction *const branch = &program->code[cpu.pc];
    const bool taken = will_branch(branch, cpu.pc, cpu.cells);
    cpu.pc = taken ? (uint8_t)(cpu.pc + 1) : isa_jump(cpu.pc, branch->operands[0].value);
    cpu.steps++;
    cpu_check_for_end(&cpu, code);
    return cpu;
}

/* A run that asks for nothing keeps the ghost's direction, which the user may have changed since. */
static int finish(Cpu *cpu, const Code *code, const View *view, const Recording *run) {
    if (cpu->end == RUN_GOING)
        cpu_run(cpu, code, view, BUDGET);
    return turn_for(run->exits, run->pose.direction, cpu->asked ? cpu->request : run->pose.direction)
        .direction;
}

Flip flip_branch(const Timeline *timeline, const Game *game, const Recording *run) {
    const Code *const code = code_of(timeline, run);
    const Cpu *const real = &game->ghosts[run->ghost].cpu;
    Cpu cpu = flipped(*real, run->program, code);
    Flip flip = {0};
    for (; cpu.end == RUN_GOING && cpu.pc != real->pc; cpu_step(&cpu, code, &game->view))
        set_add(&flip.reached, cpu.pc);
    flip.move = finish(&cpu, code, &game->view, run);
    flip.changes_request = (cpu.asked ? cpu.request : run->pose.direction) != run->request;
    return flip;
}

/* Leaves the ghost at the first branch after this one that, flipped too, leads that way. */
static bool find_second_flip(const Timeline *timeline, Game *game, const Recording *run, int direction) {
    const Code *const code = code_of(timeline, run);
    Cpu *const cpu = &game->ghosts[run->ghost].cpu;
    for (*cpu = flipped(*cpu, run->program, code); cpu->end == RUN_GOING; cpu_step(cpu, code, &game->view)) {
        if (!is_conditional(&run->program->code[cpu->pc]))
            continue;
        Cpu other = flipped(*cpu, run->program, code);
        if (finish(&other, code, &game->view, run) == direction)
            return true;
    }
    return false;
}

DoubleFlip session_double_flip(Session *session, const Why *why, int direction, int most) {
    LoadedGame *const play = &session->loaded;
    const Recording *const run = why->run;
    const Flow *const flow = session_flow(session, session_program_index(session, run->ghost));
    Cpu *const cpu = &play->scratch.game->ghosts[run->ghost].cpu;
    DoubleFlip pair = {0};
    for (size_t i = why->decisions.count; i-- > 0 && !pair.found && most;) {
        const Decision *const first = &why->decisions.items[i];
        if (first->kind != DECISION_BRANCH || first->counts_loop || first->step < why->first_step)
            continue;
        timeline_seek(play->timeline, &play->scratch,
                      uninterruptible(at_moment(step_moment(run, first->step))));
        const Cpu real = *cpu;
        most--;
        if (find_second_flip(play->timeline, play->scratch.game, run, direction))
            pair = (DoubleFlip){true, first->step, foresee_step(play->timeline, play->scratch.game, flow)};
        *cpu = real;
    }
    return pair;
}
