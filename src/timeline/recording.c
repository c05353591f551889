#include "timeline/recording.h"

#include "timeline/effect.h"
#include "timeline/replay.h"
#include "timeline/value_trace.h"

static StepKind kind_at(const Flow *flow, int pc) {
    if (set_has(&flow->calls, pc))
        return STEP_CALL;
    return set_has(&flow->returns, pc) ? STEP_RETURN : STEP_PLAIN;
}

static int cell_of_operand(const Instruction *instruction, int index, const Cpu *cpu) {
    if (instruction->opcode == OP_INT)
        return index && interrupts[instruction->operands[0].value].in[index - 1] ? index - 1 : NO_CELL;
    return index < opcodes[instruction->opcode].operand_count
               ? operand_cell(instruction->operands[index], cpu->cells)
               : NO_CELL;
}

Step foresee_step(const Timeline *timeline, const Game *game, const Flow *flow) {
    const int ghost = game->status.running;
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    const Instruction *const instruction = &game_program(game, ghost)->code[cpu->pc];
    const Effect effect = effect_of(game, ghost);
    const int cell = set_next(&effect.writes, 0);
    Step step = {.pc = cpu->pc,
                 .kind = (uint8_t)kind_at(flow, cpu->pc),
                 .given = {cpu->cells[CELL_A], cpu->cells[CELL_B]},
                 .cell = (int16_t)(cell == SET_END ? NO_CELL : cell),
                 .frame = OUTERMOST};
    for (int i = 0; i < MAX_OPERANDS; i++) {
        step.values[i] = operand_value(instruction->operands[i], cpu->pc, cpu->cells);
        step.operands[i] = (StepOperand){
            .cell = (int16_t)cell_of_operand(instruction, i, cpu), .writer = NO_STEP, .id = NO_VALUE};
    }
    /* A copy shows what the instruction itself did, without a change that the user made just after it. */
    Cpu after = *cpu;
    cpu_step(&after, &timeline->codes[ghost % game->setup.program_count], &game->view);
    step.next = after.pc;
    step.answers[CELL_A] = after.cells[CELL_A];
    step.answers[CELL_B] = after.cells[CELL_B];
    step.result = step.cell == NO_CELL ? 0 : after.cells[step.cell];
    return step;
}

static Step record_step(Timeline *timeline, Game *game, const Flow *flow) {
    const Step step = foresee_step(timeline, game, flow);
    const Moment now = moment_of(game);
    timeline_play(timeline, game, at_moment((Moment){now.tick, now.ghost, now.step + 1}), NULL);
    return step;
}

RunPath recording_path(const Recording *recording) {
    RunPath path = {.steps = recording->count};
    for (int i = 0; i < recording->count; i++)
        path.addresses[i] = recording->steps[i].pc;
    path.addresses[recording->count] = recording->end_pc;
    return path;
}

static void find_frames(Recording *recording) {
    const RunPath path = recording_path(recording);
    int16_t frames[BUDGET];
    flow_find_frames(recording->flow, &path, frames);
    for (int i = 0; i < recording->count; i++) {
        recording->steps[i].frame = frames[i];
        recording->steps[i].depth =
            (int16_t)(frames[i] == OUTERMOST ? 0 : recording->steps[frames[i]].depth + 1);
    }
}

void record_run(Recording *recording, Timeline *timeline, Game *game, const Flow *flow) {
    const int index = game->status.running;
    const Ghost *const ghost = &game->ghosts[index];
    recording->generation = timeline->generation;
    recording->ghost = index;
    recording->run = ghost->runs;
    recording->tick = game->status.tick;
    recording->first_instruction = instructions_done(ghost);
    recording->program = flow->program;
    recording->flow = flow;
    for (recording->count = 0; ghost->cpu.end == RUN_GOING; recording->count++)
        recording->steps[recording->count] = record_step(timeline, game, flow);
    recording->end = ghost->cpu.end;
    recording->end_pc = ghost->cpu.pc;
    find_frames(recording);
    trace_values(recording);
    /* Until the tick ends, the user can still change what comes of the run. */
    const size_t later = timeline_first_change(timeline, (Moment){recording->tick, NO_GHOST, 0});
    if (later)
        timeline_play(timeline, game, at_moment(timeline->changes.items[later - 1].moment), NULL);
    recording->request = ghost->cpu.request;
    recording->asked = ghost->cpu.asked;
    recording->pose = game->view.ghosts[index];
    recording->exits = game->setup.maze->exits[recording->pose.y][recording->pose.x];
    recording->turn = game_turn(game, index);
}

int recording_find(const Recording *recording, int step, int depth, bool backward) {
    do
        step += backward ? -1 : 1;
    while (step >= 0 && step < recording->count && recording->steps[step].depth > depth);
    return step;
}

bool recording_is_in_call(const Recording *recording, int step, int call) {
    int frame = recording->steps[step].frame;
    while (frame > call)
        frame = recording->steps[frame].frame;
    return frame == call;
}

int recording_next_probe(const Recording *recording, int step, int end) {
    while (step < end && !is_interrupt(step_instruction(recording, step), INT_SQUARE))
        step++;
    return step;
}

Loop recording_loop(const Recording *recording) {
    const RunPath path = recording_path(recording);
    return find_loop(recording->flow, &path);
}
