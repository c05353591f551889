#include "testing/tally.h"

#include <string.h>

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
    set_join(&total->computed_bad_requests, &part->computed_bad_requests);
    total->times_eaten += part->times_eaten;
    for (int source = 0; source < POINT_SOURCES; source++)
        total->points[source] += part->points[source];
    for (int pc = 0; pc < MAX_INSTRUCTIONS; pc++) {
        total->executions[pc] += part->executions[pc];
        total->followed[pc] += part->followed[pc];
        total->requests[pc] += part->requests[pc];
        add_occurrences(&total->jumps[pc], &part->jumps[pc]);
    }
    for (size_t i = 0; i < part->symptoms.count; i++) {
        const Symptom *const symptom = &part->symptoms.items[i];
        add_occurrences(tally_symptom(total, symptom->check, symptom->pc, symptom->has_asked),
                        &symptom->seen);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        add_counts(&total->groups[group], part->groups[group]);
}
