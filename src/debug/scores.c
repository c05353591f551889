/* A ghost that scores its directions compares the scores by size, whether in a loop, unrolled, or after it
 * has stored them all. So every value that meets another in a `jlt` or a `jgt` is a candidate, and values
 * that meet, directly or through others, form a contest. Most contests are about something else, such as the
 * nearest mate. Experiments tell them apart.
 *
 * An experiment plays the run again, and changes each of the contest's values where it is made: one to the
 * best score, and the others to one point worse. What the run then requests is that value's direction. The
 * contest is taken for the scores only if its values have different directions, and the best real value has
 * the real request.
 *
 * With only two scores, experiments cannot tell which end is best: if the greatest wins, then taking the
 * least for the best merely swaps the directions. So the code must show it, by which value it keeps. */
#include "debug/scores.h"

#include <string.h>

#include "analysis/best_so_far.h"
#include "timeline/value_trace.h"

/* Four directions, the first value of the best so far, and a few to spare. */
enum { MAX_CANDIDATES = 8, NO_CONTEST = -1 };

typedef struct {
    Score score;
    int cell;     /* where it is made */
    int pc, pass; /* the instruction that makes it, and which of its executions; pass 0 is the start */
    bool is_constant;
} Candidate;

typedef struct {
    const Recording *run;
    const Game *game;
    const Code *code;
    int first_step;
    int16_t links[VALUE_COUNT]; /* a disjoint-set forest of the values, or NO_CONTEST for one that is never
                                   compared */
    BestEnd kept;               /* by the code */
    int first_best;             /* what the best so far begins as, or -1 */
    int count;
    Candidate candidates[MAX_CANDIDATES];
} Contest;

static bool is_sum_of(const Recording *run, ValueId sum, ValueId term) {
    const int maker = maker_of(sum);
    return maker != NO_STEP && step_instruction(run, maker)->opcode == OP_ADD &&
           (run->steps[maker].operands[0].id == term || run->steps[maker].operands[1].id == term);
}

/* To compare a sum with one of its own terms is to test for overflow. */
static bool weighs_two_values(const Recording *run, int step) {
    const Opcode opcode = step_instruction(run, step)->opcode;
    const StepOperand *const operands = run->steps[step].operands;
    return (opcode == OP_JLT || opcode == OP_JGT) && operands[1].id != NO_VALUE &&
           operands[2].id != NO_VALUE && operands[1].id != operands[2].id &&
           !is_sum_of(run, operands[1].id, operands[2].id) && !is_sum_of(run, operands[2].id, operands[1].id);
}

static int root_of(Contest *contest, int id) {
    if (contest->links[id] == NO_CONTEST)
        contest->links[id] = (int16_t)id;
    while (contest->links[id] != id)
        id = contest->links[id] = contest->links[contest->links[id]];
    return id;
}

static bool is_in_contest(Contest *contest, int step, int root) {
    return weighs_two_values(contest->run, step) &&
           root_of(contest, contest->run->steps[step].operands[1].id) == root;
}

/* Whether a constant is just what the best so far begins as: another value is later copied over it, or could
 * have been. */
static bool is_first_best(const Contest *contest, int step, int side) {
    const Recording *const run = contest->run;
    const StepOperand *const operand = &run->steps[step].operands[side];
    const int maker = maker_of(operand->id);
    if (maker == NO_STEP || step_instruction(run, maker)->opcode != OP_MOV ||
        run->steps[maker].cell != operand->cell)
        return false;
    const Instruction *const branch = step_instruction(run, step);
    for (int pc = 0; pc < run->program->length; pc++) {
        const Instruction *const copy = &run->program->code[pc];
        if (copy->opcode == OP_MOV && same_operand(copy->operands[0], branch->operands[side]) &&
            same_operand(copy->operands[1], branch->operands[3 - side]) &&
            branch->operands[side].kind != OPERAND_INDIRECT)
            return true;
    }
    return false;
}

/* Returns false if it is an interrupt's answer, such as a coordinate, and so no score; or if it was made
 * before the first step, and has since been copied. */
static bool find_where_made(const Contest *contest, Candidate *candidate, const StepOperand *operand) {
    const Recording *const run = contest->run;
    const int maker = maker_of(operand->id);
    if (maker < contest->first_step) {
        candidate->cell = contest->first_step ? operand->cell : operand->id - OLD_VALUES;
        return !contest->first_step || operand->writer < contest->first_step;
    }
    if (step_instruction(run, maker)->opcode == OP_INT)
        return false;
    candidate->cell = run->steps[maker].cell;
    candidate->pc = run->steps[maker].pc;
    candidate->is_constant = step_instruction(run, maker)->opcode == OP_MOV;
    for (int step = contest->first_step; step <= maker; step++)
        candidate->pass += run->steps[step].pc == candidate->pc;
    return true;
}

/* Returns false if the contest cannot be tried. */
static bool add_candidate(Contest *contest, int step, int side) {
    const Step *const branch = &contest->run->steps[step];
    const StepOperand *const operand = &branch->operands[side];
    const Score score = {.exists = true,
                         .value = branch->values[side],
                         .id = operand->id,
                         .tag = operand->tag,
                         .step = step,
                         .side = side};
    for (int i = 0; i < contest->count; i++)
        if (contest->candidates[i].score.id == operand->id) {
            contest->candidates[i].score = score;
            return true;
        }
    if (is_first_best(contest, step, side)) {
        contest->first_best = score.value;
        return true;
    }
    if (contest->count == MAX_CANDIDATES)
        return false;
    contest->candidates[contest->count] = (Candidate){.score = score};
    return find_where_made(contest, &contest->candidates[contest->count++], operand);
}

/* Two values alone, such as the distances along the two axes, are a rule and not a contest, unless the better
 * is kept. */
static bool gather_candidates(Contest *contest, int root) {
    const Recording *const run = contest->run;

    contest->count = 0;
    contest->first_best = -1;
    contest->kept = BEST_UNKNOWN;
    for (int step = contest->first_step; step < run->count; step++) {
        if (!is_in_contest(contest, step, root))
            continue;
        if (!add_candidate(contest, step, 1) || !add_candidate(contest, step, 2))
            return false;

        if (!contest->kept)
            contest->kept = end_kept(run->program, run->steps[step].pc);
    }
    if (!contest->kept && (contest->first_best == 0 || contest->first_best == UINT8_MAX))
        contest->kept = contest->first_best ? BEST_LEAST : BEST_GREATEST;
    return contest->count > 2 || (contest->count == 2 && contest->kept);
}

/* Returns the request of the run in which that candidate has the one score, and the others have the other. */
static int request_if_best(const Contest *contest, int chosen, uint8_t best, uint8_t worse) {
    Cpu cpu = contest->game->ghosts[contest->run->ghost].cpu;
    uint16_t passes[MAX_INSTRUCTIONS] = {0};
    for (int pc = 0;;) {
        for (int i = 0; i < contest->count; i++) {
            const Candidate *const candidate = &contest->candidates[i];
            if (candidate->pc == pc && candidate->pass == passes[pc] &&
                (candidate->pass || cpu.steps == contest->first_step))
                cpu.cells[candidate->cell] = i == chosen ? best : worse;
        }
        if (cpu.end != RUN_GOING)
            return cpu.asked ? cpu.request : contest->run->pose.direction;
        pc = cpu.pc;
        passes[pc]++;
        cpu_step(&cpu, contest->code, &contest->game->view);
    }
}

static bool is_better(int value, int other, bool greatest_wins) {
    return greatest_wins ? value > other : value < other;
}

/* Scores explain nothing unless a legal way lost by them. */
static bool has_rival(const Recording *run, const Scores *scores) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        if (direction != run->request && scores->of[direction].exists && is_legal_way(run, direction))
            return true;
    return false;
}

/* A constant may be a default that stands in for a direction's own score, so it gives way to one that was
 * worked out. If two constants lead to a losing direction, either could be its own, so neither is shown. */
static bool try_contest(const Contest *contest, bool greatest_wins, Scores *scores) {
    const int worse_by = greatest_wins ? -1 : 1;
    int best = contest->candidates[0].score.value;
    for (int i = 1; i < contest->count; i++)
        if (is_better(contest->candidates[i].score.value, best, greatest_wins))
            best = contest->candidates[i].score.value;
    const int tried = (uint8_t)(best + worse_by) == best + worse_by ? best : best - worse_by;

    int found = 0;
    bool is_constant_of[DIRECTION_COUNT] = {false};
    bool is_doubtful[DIRECTION_COUNT] = {false};
    *scores = (Scores){.greatest_wins = greatest_wins};
    for (int of_constants = 0; of_constants <= 1; of_constants++)
        for (int i = 0; i < contest->count; i++) {
            const Candidate *const candidate = &contest->candidates[i];
            if (candidate->is_constant != of_constants)
                continue;
            const int direction = request_if_best(contest, i, (uint8_t)tried, (uint8_t)(tried + worse_by));
            Score *const score = &scores->of[direction];
            is_doubtful[direction] |= is_constant_of[direction] && direction != contest->run->request;
            if (!score->exists) {
                *score = candidate->score;
                is_constant_of[direction] = of_constants;
                found++;
            } else if (!of_constants || is_better(candidate->score.value, score->value, greatest_wins)) {
                return false;
            }
        }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        scores->of[direction].exists &= !is_doubtful[direction];
    const Score *const winner = &scores->of[contest->run->request];
    const bool end_is_known = found > 2 || contest->kept == (greatest_wins ? BEST_GREATEST : BEST_LEAST);
    return end_is_known && has_rival(contest->run, scores) && winner->exists && winner->value == best;
}

/* A score may be compared again after it has lost, as when a ghost also keeps the runner-up. So this finds
 * where it met the winner, or else where it first met a better score. */
static void find_defeat(const Recording *run, const Scores *scores, Score *score) {
    bool has_lost = false;
    for (int step = 0; step < run->count; step++)
        for (int side = 1; side <= 2 && weighs_two_values(run, step); side++) {
            const Step *const branch = &run->steps[step];
            const bool meets_winner = branch->operands[3 - side].id == scores->of[run->request].id;
            const bool loses = is_better(branch->values[3 - side], score->value, scores->greatest_wins);
            if (branch->operands[side].id != score->id || !(meets_winner || (loses && !has_lost)))
                continue;
            has_lost = true;
            score->step = step;
            score->side = side;
            if (meets_winner)
                return;
        }
}

/* The latest contest is tried first, since an earlier one may only choose a target. */
Scores find_scores(const Recording *run, const Game *game, const Code *code) {
    Contest *const contest = xcalloc(1, sizeof *contest);
    bool is_tried[VALUE_COUNT] = {false};
    Scores scores = {0};
    bool found = false;
    *contest =
        (Contest){.run = run, .game = game, .code = code, .first_step = game->ghosts[run->ghost].cpu.steps};
    memset(contest->links, NO_CONTEST, sizeof contest->links);
    for (int step = contest->first_step; step < run->count; step++)
        if (weighs_two_values(run, step)) {
            const int root = root_of(contest, run->steps[step].operands[1].id);
            contest->links[root_of(contest, run->steps[step].operands[2].id)] = (int16_t)root;
        }
    for (int step = run->count; step-- > contest->first_step && !found;) {
        const int root =
            weighs_two_values(run, step) ? root_of(contest, run->steps[step].operands[1].id) : NO_CONTEST;
        if (root == NO_CONTEST || is_tried[root])
            continue;
        is_tried[root] = true;
        found = gather_candidates(contest, root) &&
                (try_contest(contest, false, &scores) || try_contest(contest, true, &scores));
    }
    free(contest);
    for (int direction = 0; found && direction < DIRECTION_COUNT; direction++)
        if (scores.of[direction].exists && direction != run->request)
            find_defeat(run, &scores, &scores.of[direction]);
    return found ? scores : (Scores){0};
}

/* Adding 250 takes away 6, if that was meant as a negative number or wraps round. */
static int amount_added(const Instruction *instruction, const Step *step) {
    if (instruction->opcode == OP_INC || instruction->opcode == OP_DEC)
        return instruction->opcode == OP_INC ? 1 : -1;
    const int byte = step->values[1];
    const int exact = isa_compute(instruction->opcode, step->values[0], byte);
    const bool is_negative = step->operands[1].tag.is_negative ||
                             (byte > INT8_MAX && instruction->opcode == OP_ADD && exact > UINT8_MAX);
    const int amount = is_negative ? byte - 256 : byte;
    return instruction->opcode == OP_ADD ? amount : -amount;
}

/* Only a product is the same for a negative number as for its byte. */
static int factor_of(const Instruction *instruction, const Step *step) {
    if (instruction->opcode != OP_MUL)
        return step->values[1];
    return step->values[1] == UINT8_MAX ? -1 : signed_value(step->values[1], step->operands[1].tag);
}

/* The terms are found last first. Repeats are gathered only between two other operations, across which order
 * matters. */
static void add_term(ScoreTerms *terms, const Recording *run, int step) {
    const Instruction *const instruction = step_instruction(run, step);
    const Step *const here = &run->steps[step];
    if (!opcode_sums(instruction->opcode)) {
        const bool scales = instruction->opcode == OP_MUL || instruction->opcode == OP_DIV;
        if (!scales || here->values[1] != 1)
            PUSH(*terms, (ScoreTerm){.step = step, .times = 1, .amount = factor_of(instruction, here)});
        return;
    }
    const int amount = amount_added(instruction, here);
    for (size_t i = terms->count; i-- > 0 && terms->items[i].adds && amount;)
        if (run->steps[terms->items[i].step].pc == here->pc) {
            terms->items[i].times++;
            terms->items[i].amount += amount;
            return;
        }
    if (amount)
        PUSH(*terms, (ScoreTerm){.step = step, .times = 1, .adds = true, .amount = amount});
}

static bool continues_value(Opcode opcode, TermScope scope) {
    return scope == ONLY_SUMS ? opcode_sums(opcode) : opcode != OP_MOV && opcode != OP_INT;
}

ScoreTerms terms_of(const Recording *run, int step, TermScope scope) {
    ScoreTerms terms = {0};
    const int cell = run->steps[step].cell;
    int first = signed_value(run->steps[step].result, run->steps[step].result_tags[0]);
    while (step != NO_STEP && continues_value(step_instruction(run, step)->opcode, scope) &&
           run->steps[step].cell == cell) {
        const Step *const here = &run->steps[step];
        add_term(&terms, run, step);
        first = signed_value(here->values[0], here->operands[0].tag);
        step = here->operands[0].writer;
    }
    PUSH(terms, (ScoreTerm){.step = step, .times = 1, .amount = first});
    for (size_t i = 0; i < terms.count / 2; i++) {
        const ScoreTerm last = terms.items[terms.count - 1 - i];
        terms.items[terms.count - 1 - i] = terms.items[i];
        terms.items[i] = last;
    }
    return terms;
}
