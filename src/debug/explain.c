#include "debug/explain.h"

enum { BRANCHES_SHOWN = 12 };

static void explain_ghost_interrupt(Text *out, int number, const Step *step) {
    const uint8_t *const answers = step->answers;
    if (step->cell == NO_CELL)
        text_printf(out, "no ghost %d: nothing", step->given[CELL_A]);
    else if (number == INT_STATE)
        text_printf(out, "ghost %d: %s, %s", step->given[CELL_A], vitality_names[answers[CELL_A]],
                    direction_names[answers[CELL_B]]);
    else
        text_printf(out, "ghost %d %s %d,%d", step->given[CELL_A], number == INT_HOME ? "starts at" : "is at",
                    answers[CELL_A], answers[CELL_B]);
}

static void explain_interrupt(Text *out, int number, const Step *step) {
    const int a = step->given[CELL_A];
    if (number == INT_REQUEST && a < DIRECTION_COUNT)
        text_printf(out, "request %s", direction_names[a]);
    else if (number == INT_REQUEST)
        text_printf(out, "request %d: ignored", a);
    else if (number == INT_SQUARE)
        text_printf(out, "square %d,%d: %s", a, step->given[CELL_B], square_names[step->answers[CELL_A]]);
    else if (number == INT_INDEX)
        text_printf(out, "my index: %d", step->result);
    else if (interrupts[number].in[CELL_A] == MEANS_GHOST)
        explain_ghost_interrupt(out, number, step);
    else if (step->cell != NO_CELL)
        text_printf(out, "Lambda-Man is at %d,%d", step->answers[CELL_A], step->answers[CELL_B]);
    else
        text_printf(out, number == INT_PRINT ? "%s" : "no %s: nothing", interrupts[number].name);
}

static void explain_operation(Text *out, const Instruction *instruction, const Step *step) {
    const OpcodeInfo *const info = &opcodes[instruction->opcode];
    if (step->cell == NO_CELL) {
        text_add(out, "division by zero");
        return;
    }
    if (instruction->operands[0].kind == OPERAND_INDIRECT)
        text_printf(out, "[%d]: ", step->cell - CELL_MEMORY);
    if (instruction->opcode <= OP_DEC)
        text_printf(out, "%d -> %d", step->values[0], step->result);
    else
        text_printf(out, "%d %s %d -> %d", step->values[0], info->sign, step->values[1], step->result);
}

void explain_step(Text *out, const Flow *flow, const Step *step) {
    const Instruction *const instruction = &flow->program->code[step->pc];
    if (instruction->opcode == OP_HLT) {
        text_add(out, "ends the run");
    } else if (instruction->opcode == OP_INT) {
        explain_interrupt(out, instruction->operands[0].value, step);
    } else if (is_branch(instruction) && fixed_jump_target(instruction) < 0) {
        text_printf(out, "%d %s %d? %s", step->values[1], opcodes[instruction->opcode].sign, step->values[2],
                    isa_compare(instruction->opcode, step->values[1], step->values[2]) ? "taken"
                                                                                       : "not taken");
    } else if (is_branch(instruction) || writes_pc(instruction)) {
        if (set_has(&flow->calls, step->pc))
            text_add(out, "call ");
        else
            text_add(out, set_has(&flow->returns, step->pc) ? "return to " : "jump to ");
        format_address(out, flow->program, step->next);
    } else {
        explain_operation(out, instruction, step);
    }
}

void explain_end(Text *out, const Recording *recording) {
    const Program *const program = recording->flow->program;
    const char *const file = source_basename(program->source);
    const int line = program_line(program, recording->steps[recording->count - 1].pc);
    if (recording->end != RUN_BUDGET) {
        static const char *const ends[] = {[RUN_HALTED] = "halted",
                                           [RUN_DIVIDED_BY_ZERO] = "divided by zero",
                                           [RUN_PAST_END] = "went past the last instruction"};
        text_printf(out, "%s at %s:%d", ends[recording->end], file, line);
        return;
    }
    const Loop loop = recording_loop(recording);
    text_printf(out, "spent its budget of %d instructions", BUDGET);
    if (loop.head < 0)
        return;
    text_add(out, " in the loop at ");
    format_address(out, program, loop.head);
    text_printf(out, " (%s:%d-%d, %d times round)", file, program_line(program, loop.head),
                program_line(program, loop.tail), loop.turns);
}

/* The step that made the request which stood, or -1. */
static int deciding_step(const Recording *recording) {
    int step = recording->count - 1;
    while (step >= 0 && !(is_interrupt(step_instruction(recording, step), INT_REQUEST) &&
                          recording->steps[step].given[CELL_A] < DIRECTION_COUNT))
        step--;
    return step;
}

static void explain_request(Text *out, const Recording *recording) {
    const int step = deciding_step(recording);
    const char *const request = direction_names[recording->request];
    if (!recording->asked)
        text_printf(out, "asked for nothing, which means its own direction, %s", request);
    else if (step < 0 || recording->steps[step].given[CELL_A] != recording->request)
        text_printf(out, "was made to ask for %s by 'set var'", request);
    else
        text_printf(out, "asked for %s on line %d", request,
                    program_line(recording->flow->program, recording->steps[step].pc));
}

void explain_turn(Text *out, const Recording *recording) {
    static const struct {
        const char *verb, *rule;
    } rules[] = {
        [RULE_GRANTED] = {"went", "a legal request is granted"},
        [RULE_DEAD_END] = {"turned back", "in a dead end, a ghost must turn back"},
        [RULE_KEEP_GOING] = {"kept going",
                             "after an illegal request, a ghost keeps its direction if that is legal"},
        [RULE_FIRST_LEGAL] = {"went", "if neither its request nor its direction is legal, a ghost takes the "
                                      "first legal one of up, right, down, left"},
        [RULE_WALLED_IN] = {"stayed facing", "with four walls around it, a ghost stays as it is"},
    };
    const Rule rule = recording->turn.rule;
    const bool open = recording->exits >> recording->request & 1;
    explain_request(out, recording);
    if (rule == RULE_GRANTED)
        text_add(out, "; that is legal");
    else
        text_add(out, open ? "; that is a U-turn" : "; that is a wall");
    if (rule == RULE_FIRST_LEGAL && recording->request != recording->pose.direction)
        text_printf(out, "; straight on, %s, is a wall", direction_names[recording->pose.direction]);
    text_printf(out, "; %s %s.\nRule: %s.\n", rules[rule].verb, direction_names[recording->turn.direction],
                rules[rule].rule);
}

void format_frame(Text *out, const Recording *recording, int frame) {
    const Program *const program = recording->flow->program;
    if (frame != OUTERMOST)
        format_address(out, program, recording->steps[frame].next);
    else if (program_label_before(program, 0))
        format_address(out, program, 0);
    else
        text_add(out, "main");
}

void format_step_row(Text *out, const Flow *flow, const Step *step, Moment moment) {
    Text written = {0};
    format_written(&written, flow->program, step->pc);
    text_printf(out, "%-12s line %-4d %-33s ", moment_name(moment).text,
                program_line(flow->program, step->pc), text_string(&written));
    explain_step(out, flow, step);
    text_free(&written);
}

/* What a subroutine stored last is, as a rule, its answer. */
static void explain_return(Text *out, const Recording *recording, int call) {
    const int back = recording_find(recording, call, recording->steps[call].depth, false);
    int store = back - 1;
    while (store > call && recording->steps[store].cell == NO_CELL)
        store--;
    if (back == recording->count) {
        text_add(out, ", which never returned");
    } else if (store > call && recording->steps[store].cell >= CELL_MEMORY) {
        text_add(out, ", which left ");
        format_cell(out, recording->flow->program, recording->steps[store].cell);
        text_printf(out, " = %d", recording->steps[store].result);
    }
}

static bool is_worth_showing(const Recording *recording, int step) {
    const Instruction *const instruction = step_instruction(recording, step);
    const int pc = recording->steps[step].pc;
    if (set_has(&recording->flow->returns, pc))
        return false;
    return set_has(&recording->flow->calls, pc) || is_interrupt(instruction, INT_REQUEST) ||
           is_computed_jump(instruction) || (is_branch(instruction) && fixed_jump_target(instruction) < 0);
}

/* A call that has returned is shown as one row. */
static void explain_path(Text *out, const Recording *recording, int last) {
    int shown[BUDGET];
    int count = 0;
    for (int step = last; step >= 0;
         step = recording_find(recording, step, recording->steps[step].depth, true))
        if (is_worth_showing(recording, step))
            shown[count++] = step;
    if (count > BRANCHES_SHOWN)
        text_printf(out, "The last %d of the %d decisions that led there:\n", BRANCHES_SHOWN, count);
    else if (count)
        text_add(out, "What led there:\n");
    for (int i = MIN(count, BRANCHES_SHOWN); i-- > 0;) {
        text_add(out, "  ");
        format_step_row(out, recording->flow, &recording->steps[shown[i]], step_moment(recording, shown[i]));
        if (set_has(&recording->flow->calls, recording->steps[shown[i]].pc))
            explain_return(out, recording, shown[i]);
        text_add(out, "\n");
    }
}

bool explain_move(Text *out, Session *session, Text *error) {
    const Game *const game = session_game(session);
    const int ghost = session->selected;
    const int run = game->ghosts[ghost].runs - is_running(game, ghost);
    if (run == 0)
        return fail_with(error, "Ghost %d has not finished a run yet; try 'move' first.", ghost);
    const Recording *const recording = session_recording(session, ghost, run);
    const int decider = deciding_step(recording);
    text_printf(out, "Ghost %d, tick %d, at %d,%d facing %s: ", ghost, recording->tick, recording->pose.x,
                recording->pose.y, direction_names[recording->pose.direction]);
    explain_turn(out, recording);
    if (recording->end != RUN_HALTED || decider < 0) {
        text_add(out, "The run ");
        explain_end(out, recording);
        text_add(out, ".\n");
    }
    explain_path(out, recording, decider < 0 ? recording->count - 1 : decider);
    return true;
}
