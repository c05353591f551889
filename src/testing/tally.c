#include "testing/tally.h"

#include <string.h>

bool is_smaller(const Example *other, const Example *kept) {
    const int64_t keys[][2] = {{other->ghosts, kept->ghosts},
                               {other->area, kept->area},
                               {moment_rank(other->moment), moment_rank(kept->moment)},
                               {(int64_t)other->game, (int64_t)kept->game}};
    size_t key = 0;
    while (key + 1 < COUNT(keys) && keys[key][0] == keys[key][1])
        key++;
    return other->ghosts && (!kept->ghosts || keys[key][0] < keys[key][1]);
}

void keep_smaller(Example *kept, const Example *other) {
    if (is_smaller(other, kept))
        *kept = *other;
}

bool keep_dearer(Example *kept, const Example *other) {
    const bool is_dearer = other->moment.step == kept->moment.step ? is_smaller(other, kept)
                                                                   : other->moment.step > kept->moment.step;
    if (is_dearer)
        *kept = *other;
    return is_dearer;
}

static void add_dear_run(Tally *total, Example run) {
    for (Example *kept = total->dearest; kept < total->dearest + DEAREST_KEPT; kept++) {
        const Example displaced = *kept;
        if (keep_dearer(kept, &run))
            run = displaced;
    }
}

void add_occurrences(OccurrenceCount *total, const OccurrenceCount *part) {
    if (!part->times)
        return;
    total->times += part->times;
    total->games += part->games;
    keep_smaller(&total->smallest, &part->smallest);
}

void add_counts(ChoiceCounts *total, ChoiceCounts part) {
    total->towards += part.towards;
    total->away += part.away;
}

static void add_choices(Choices *total, const Choices *part) {
    add_counts(&total->moves, part->moves);
    add_counts(&total->on_axis, part->on_axis);
    for (int towards = 0; towards < 2; towards++) {
        keep_smaller(&total->examples[towards], &part->examples[towards]);
        for (int feature = 0; feature < FEATURE_KINDS; feature++)
            for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++)
                total->features[towards][feature][pc] += part->features[towards][feature][pc];
    }
}

static int rank_of(CheckId check, int pc, bool has_asked) {
    return (pc * CHECK_COUNT + check) * 2 + has_asked;
}

/* The list is kept sorted, so that it does not depend on the order of the games. */
OccurrenceCount *tally_symptom(Tally *tally, CheckId check, int pc, bool has_asked) {
    const int wanted = rank_of(check, pc, has_asked);
    size_t index = 0;
    for (; index < tally->symptoms.count; index++) {
        Symptom *const other = &tally->symptoms.items[index];
        if (rank_of(other->check, other->pc, other->has_asked) == wanted)
            return &other->seen;
        if (rank_of(other->check, other->pc, other->has_asked) > wanted)
            break;
    }
    PUSH(tally->symptoms, (Symptom){0});
    Symptom *const place = &tally->symptoms.items[index];
    memmove(place + 1, place, (tally->symptoms.count - 1 - index) * sizeof *place);
    *place = (Symptom){.check = check, .pc = pc, .has_asked = has_asked};
    return &place->seen;
}

void tally_free(Tally *tally) {
    free(tally->symptoms.items);
}

void tally_add(Tally *total, const Tally *part) {
    total->runs += part->runs;
    total->still_games += part->still_games;
    for (int steps = 0; steps <= BUDGET; steps++)
        total->lengths[steps] += part->lengths[steps];
    for (int i = 0; i < DEAREST_KEPT; i++)
        add_dear_run(total, part->dearest[i]);
    total->changed_by_fright += part->changed_by_fright;
    total->changed_by_invisibility += part->changed_by_invisibility;
    total->changed_by_position += part->changed_by_position;
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++) {
        total->executions[pc] += part->executions[pc];
        total->requests[pc] += part->requests[pc];
        add_occurrences(&total->jumps[pc], &part->jumps[pc]);
    }
    for (size_t i = 0; i < part->symptoms.count; i++) {
        const Symptom *const symptom = &part->symptoms.items[i];
        add_occurrences(tally_symptom(total, symptom->check, symptom->pc, symptom->has_asked),
                        &symptom->seen);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        add_choices(&total->groups[group], &part->groups[group]);
}
