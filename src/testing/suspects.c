#include "testing/suspects.h"

#include <math.h>
#include <string.h>

int commonest_request(const Tally *tally) {
    int best = 0;
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
        if (tally->requests[pc] > tally->requests[best])
            best = pc;
    return best;
}

/* A conditional branch or a computation can be the cause of a choice; a plain jump or an interrupt cannot. */
static bool can_be_cause(const Instruction *instruction) {
    if (constant_target(instruction) >= 0)
        return fixed_jump_target(instruction) < 0;
    return computes(instruction);
}

/* Where a faulty run goes wrong, given its sound twin; or -1. That is the branch at which they part, with two
 * exceptions. A distance goes wrong at the sum that wraps round in only one of them. A request for a wall
 * goes wrong at the last thing that the twin does not do. */
static int turning_point(const Program *program, CheckId check, const RunTrace *real, const RunTrace *twin) {
    const uint8_t *const pcs = real->path.addresses;
    const int shared = MIN(real->path.steps, twin->path.steps);
    int step = 0;
    for (; step < shared && pcs[step] == twin->path.addresses[step]; step++)
        if (check == CHECK_FAR_AWAY && real->wraps[step] != twin->wraps[step])
            return pcs[step];
    if (step == shared)
        return -1;
    for (int late = real->path.steps; check == CHECK_WALLS_IN_FRIGHT && late-- > step;)
        if (can_be_cause(&program->code[pcs[late]]) &&
            !memchr(twin->path.addresses, pcs[late], (size_t)twin->path.steps))
            return pcs[late];
    return pcs[step - 1];
}

int commonest_turning_point(Laboratory *lab, const BehaviourFault *fault, const SampleList *faulty) {
    size_t counts[MAX_INSTRUCTIONS] = {0};
    int best = -1;
    for (size_t i = 0; fault->contrast && i < faulty->count; i++) {
        const Sample *const sample = faulty->items[i];
        RunTrace real;
        RunTrace twin;
        replay_sample(&lab->replayer, lab->code, sample, (Alteration){0}, &real);
        replay_sample(&lab->replayer, lab->code, sample, fault->contrast(sample), &twin);
        const int pc = turning_point(lab->program, fault->check, &real, &twin);
        if (pc >= 0 && ++counts[pc] > (best < 0 ? 0 : counts[best]))
            best = pc;
    }
    return best >= 0 && 3 * counts[best] >= faulty->count ? best : -1;
}

/* Adds, for each instruction, the share of the runs that went on from it to the next, and the share that
 * jumped. */
static void count_ways(Laboratory *lab, const SampleList *list, double shares[2][MAX_INSTRUCTIONS]) {
    for (size_t i = 0; i < list->count; i++) {
        RunTrace trace;
        Set ways[2] = {{{0}}};
        replay_sample(&lab->replayer, lab->code, list->items[i], (Alteration){0}, &trace);
        for (int step = 0; step + 1 < trace.path.steps; step++)
            set_add(&ways[trace.path.addresses[step + 1] != trace.path.addresses[step] + 1],
                    trace.path.addresses[step]);
        for (int jumps = 0; jumps <= 1; jumps++)
            FOR_EACH(pc, &ways[jumps])
                shares[jumps][pc] += 1 / (double)list->count;
    }
}

/* The address with the highest Ochiai score, which is high for a way that the faulty runs take and the sound
 * ones do not. A way that every run takes scores the root of a half. A branch is likelier the cause than the
 * code that it leads to. */
int most_suspect(Laboratory *lab, const BehaviourFault *fault, const SampleList *faulty,
                 const SampleList *others) {
    const Program *const program = lab->program;
    double faulty_shares[2][MAX_INSTRUCTIONS] = {{0}};
    double sound_shares[2][MAX_INSTRUCTIONS] = {{0}};
    SampleList sound = {0};
    for (size_t i = 0; i < others->count; i++) {
        const Sample *const sample = others->items[i];
        if (is_ordinary(sample) && sample->reacts && leads_towards(sample->choice, sample->result.request) &&
            !fault->shows(&lab->replayer, lab->code, sample))
            PUSH(sound, sample);
    }
    count_ways(lab, faulty, faulty_shares);
    count_ways(lab, &sound, sound_shares);
    double best_score = 1.1 * sqrt(0.5);
    int best = commonest_request(lab->tally);
    for (int pc = 0; pc < program->length && sound.count; pc++)
        for (int jumps = 0; jumps <= 1 && can_be_cause(&program->code[pc]); jumps++) {
            const double failing = faulty_shares[jumps][pc];
            const double score = failing > 0 ? failing / sqrt(failing + sound_shares[jumps][pc]) *
                                                   (is_branch(&program->code[pc]) ? 1.02 : 1)
                                             : 0;
            if (score > best_score) {
                best_score = score;
                best = pc;
            }
        }
    free(sound.items);
    return best;
}
