/* The walk follows each value from the step that wrote it to the steps that read it. That gives the results
 * of each call, and the taint of each value: whether it was made of constants alone, by counting, or from the
 * game. A branch that tests a counter only runs a loop, and is not worth showing.
 *
 * An earlier branch controls a step if the run, with that branch flipped, would not have come to the step. A
 * request's `winner` is the branch that controls it, or the copying of its value. */
#include "debug/decisions.h"

#include "debug/flips.h"
#include "debug/state.h"
#include "timeline/effect.h"

/* The order matters: an instruction's result has the greatest taint among its inputs. */
typedef enum { MADE_OF_CONSTANTS, MADE_BY_COUNTING, MADE_OF_THE_GAME } Taint;

typedef struct {
    int decision; /* or NO_DECISION */
    int copied;   /* the step that wrote the value which a MOV copies or a request asks for; or NO_STEP */
    bool was_read;
    Taint taint;          /* of its inputs */
    Set reached;          /* for a branch, the addresses that the run comes to if it is flipped */
    bool changes_request; /* if it is flipped */
} StepNote;

typedef struct {
    const Recording *run;
    Decisions *decisions;
    int writers[CELL_COUNT]; /* the step that last wrote each, or NO_STEP */
    Taint taints[CELL_COUNT];
    StepNote notes[BUDGET];
} Walk;

static Decision *decision_at(const Walk *walk, int step) {
    const int index = walk->notes[step].decision;
    return index == NO_DECISION ? NULL : &walk->decisions->items[index];
}

static uint8_t written_value(const Step *step, int cell) {
    return cell <= CELL_B ? step->answers[cell] : step->result;
}

static void add_result(Decision *call, CallResult result) {
    for (int i = 0; i < call->result_count; i++)
        if (call->results[i].cell == result.cell)
            return;
    if (call->result_count < MAX_RESULTS)
        call->results[call->result_count++] = result;
}

/* What is written inside a call and read after it is that call's result. */
static void note_read(Walk *walk, int step, int cell) {
    const Recording *const run = walk->run;
    const int writer = walk->writers[cell];
    if (writer == NO_STEP)
        return;
    walk->notes[writer].was_read = true;
    for (int call = run->steps[writer].frame; call != OUTERMOST && !recording_is_in_call(run, step, call);
         call = run->steps[call].frame)
        add_result(decision_at(walk, call), (CallResult){cell, written_value(&run->steps[writer], cell)});
}

static void follow_values(Walk *walk, int step, const Game *game) {
    const Instruction *const instruction = step_instruction(walk->run, step);
    const Effect effect = effect_of(game, walk->run->ghost);
    StepNote *const note = &walk->notes[step];
    if (is_interrupt(instruction, INT_PRINT))
        return;
    FOR_EACH(cell, &effect.reads) {
        note_read(walk, step, cell);
        note->taint = MAX(note->taint, walk->taints[cell]);
    }
    const int source = instruction->opcode == OP_MOV
                           ? operand_cell(instruction->operands[1], game->ghosts[walk->run->ghost].cpu.cells)
                           : NO_CELL;
    if (source != NO_CELL || is_interrupt(instruction, INT_REQUEST))
        note->copied = walk->writers[source == NO_CELL ? CELL_A : source];
    if (instruction->opcode == OP_INT)
        note->taint = MADE_OF_THE_GAME;
    else if (opcode_sums(instruction->opcode))
        note->taint = MAX(note->taint, MADE_BY_COUNTING);
    FOR_EACH(cell, &effect.writes) {
        walk->writers[cell] = step;
        walk->taints[cell] = note->taint;
    }
}

/* Returns whether the step is a decision. */
static bool find_kind(const Recording *run, int step, DecisionKind *kind) {
    const Instruction *const instruction = step_instruction(run, step);
    const Step *const here = &run->steps[step];
    if (is_conditional(instruction))
        *kind = DECISION_BRANCH;
    else if (here->kind == STEP_CALL)
        *kind = DECISION_CALL;
    else if (here->kind == STEP_RETURN)
        *kind = DECISION_STRAY_RETURN;
    else if (is_computed_jump(instruction))
        *kind = DECISION_JUMP;
    else if (is_interrupt(instruction, INT_REQUEST))
        *kind = DECISION_REQUEST;
    else
        return false;
    if (*kind == DECISION_STRAY_RETURN)
        return here->depth == 0 || (step + 1 < run->count && here[1].depth >= here->depth);
    return true;
}

static void look_at_step(Walk *walk, int step, const Timeline *timeline, const Game *game, bool may_flip) {
    const Recording *const run = walk->run;
    Decision decision = {.step = step, .otherwise = SAME_MOVE, .winner = NO_STEP};
    walk->notes[step] = (StepNote){.decision = NO_DECISION, .copied = NO_STEP};
    follow_values(walk, step, game);
    if (!find_kind(run, step, &decision.kind))
        return;
    if (decision.kind == DECISION_BRANCH) {
        const Flip flip = flip_branch(timeline, game, run);
        walk->notes[step].reached = flip.reached;
        walk->notes[step].changes_request = flip.changes_request;
        decision.otherwise = may_flip && flip.move != run->turn.direction ? flip.move : SAME_MOVE;
    }
    walk->notes[step].decision = (int)walk->decisions->count;
    PUSH(*walk->decisions, decision);
}

/* Whether that side of the branch at pc is a loop's counter. The other side must stay the same, and this one
 * must always move in one direction, except when it starts again from its first value. */
static bool counts_loop(const Walk *walk, int pc, int side) {
    const Step *first = NULL;
    int previous = 0;
    int direction = 0;
    for (int i = 0; i < walk->run->count; i++) {
        const Step *const step = &walk->run->steps[i];
        if (step->pc != pc)
            continue;
        const int value = step->values[1 + side];
        if (walk->notes[i].taint == MADE_OF_THE_GAME ||
            (first && step->values[2 - side] != first->values[2 - side]))
            return false;
        const int change = (value > previous) - (value < previous);
        if (first && (!direction || value != first->values[1 + side])) {
            if (!change || change == -direction || walk->notes[i].taint != MADE_BY_COUNTING)
                return false;
            direction = change;
        }
        if (!first)
            first = step;
        previous = value;
    }
    return direction;
}

static void mark_loop_counters(const Walk *walk) {
    Set seen = {{0}};
    Set counters = {{0}};
    for (size_t i = 0; i < walk->decisions->count; i++) {
        Decision *const decision = &walk->decisions->items[i];
        const int pc = walk->run->steps[decision->step].pc;
        if (decision->kind != DECISION_BRANCH)
            continue;
        if (!set_has(&seen, pc) && (counts_loop(walk, pc, 0) || counts_loop(walk, pc, 1)))
            set_add(&counters, pc);
        set_add(&seen, pc);
        decision->counts_loop = set_has(&counters, pc);
    }
}

/* Finds whether the call stored something that nothing read. A subroutine that requests a move is excused,
 * since that was its job. */
static void find_ignored_result(const Walk *walk, Decision *call) {
    const Recording *const run = walk->run;
    const int back = recording_find(run, call->step, run->steps[call->step].depth, false);
    int store = NO_STEP;
    call->returned = back < run->count;
    if (!call->returned || call->result_count)
        return;
    for (int step = call->step + 1; step < back; step++) {
        if (is_interrupt(step_instruction(run, step), INT_REQUEST))
            return;
        if (run->steps[step].cell != NO_CELL && !walk->notes[step].was_read)
            store = step;
    }
    call->ignored = store != NO_STEP;
    if (call->ignored)
        add_result(call, (CallResult){run->steps[store].cell, run->steps[store].result});
}

static bool weighs_two_cells(const Instruction *branch) {
    return branch->opcode != OP_JEQ && branch->operands[1].kind != OPERAND_CONSTANT &&
           branch->operands[2].kind != OPERAND_CONSTANT;
}

static bool is_repeated(const Recording *run, int step) {
    int times = 0;
    for (int other = 0; other < run->count; other++)
        times += run->steps[other].pc == run->steps[step].pc;
    return times > 1;
}

/* The nearest branch that controls a step, within the present turn of any loop; or NO_STEP. With
 * `must_weigh`, it must compare the sizes of two cells, and be either the nearest controlling branch or one
 * in a loop. Flipping it must change the request. */
static int controlling_branch(const Walk *walk, int controlled, bool must_weigh) {
    const Recording *const run = walk->run;
    Set passed = set_of(run->steps[controlled].pc);
    bool is_nearest = true;
    for (int step = controlled; (step = recording_find(run, step, run->steps[step].depth, true)) >= 0;) {
        const Decision *const decision = decision_at(walk, step);
        if (set_has(&passed, run->steps[step].pc) || (decision && decision->counts_loop))
            break;
        set_add(&passed, run->steps[step].pc);
        if (!decision || decision->kind != DECISION_BRANCH ||
            set_has(&walk->notes[step].reached, run->steps[controlled].pc))
            continue;
        const bool weighs =
            weighs_two_cells(step_instruction(run, step)) && (is_nearest || is_repeated(run, step));
        if (walk->notes[step].changes_request && (weighs || !must_weigh))
            return step;
        is_nearest = false;
    }
    return NO_STEP;
}

/* A ghost that scores the directions copies the best so far, so the comparison that the request won controls
 * one of those copies. If there is no such comparison, any controlling branch will do. */
static int winner_of(const Walk *walk, int request, bool must_weigh) {
    int branch = controlling_branch(walk, request, must_weigh);
    for (int step = walk->notes[request].copied;
         branch == NO_STEP && step != NO_STEP && step_instruction(walk->run, step)->opcode == OP_MOV;
         step = walk->notes[step].copied)
        branch = controlling_branch(walk, step, must_weigh);
    if (branch == NO_STEP && must_weigh)
        return winner_of(walk, request, false);
    return branch;
}

void find_decisions(Session *session, Why *why) {
    LoadedGame *const play = &session->loaded;
    const Recording *const run = why->run;
    Walk *const walk = xcalloc(1, sizeof *walk);
    walk->run = run;
    walk->decisions = &why->decisions;
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        walk->writers[cell] = NO_STEP;
        walk->taints[cell] = MADE_OF_THE_GAME;
    }
    for (int step = 0; step < run->count; step++) {
        timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment(step_moment(run, step))));
        look_at_step(walk, step, play->timeline, play->scratch.game, step >= why->first_step);
    }
    mark_loop_counters(walk);
    for (size_t i = 0; i < why->decisions.count; i++) {
        Decision *const decision = &why->decisions.items[i];
        if (decision->kind == DECISION_CALL)
            find_ignored_result(walk, decision);
        else if (decision->kind == DECISION_REQUEST)
            decision->winner = winner_of(walk, decision->step, true);
    }
    free(walk);
}
