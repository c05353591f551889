#include "debug/key_decisions.h"

enum { MAX_KEY_DECISIONS = 14, MAX_UNFOLDED = 4 };

/* A lower rank comes first, and each level of calls adds one. */
enum { RANK_REQUEST, RANK_ODDITY, RANK_CONTEST, RANK_OTHER, UNRANKED = -1 };

static const Step *step_of(const Why *why, const Decision *decision) {
    return &why->run->steps[decision->step];
}

/* The contest is the branch that the final request won; its other passes show how the other directions
 * scored. Returns its address, or -1. */
static int find_contest(const Why *why) {
    for (size_t i = 0; i < why->decisions.count; i++) {
        const Decision *const decision = &why->decisions.items[i];
        if (decision->step == why->request.step && decision->winner != NO_STEP)
            return why->run->steps[decision->winner].pc;
    }
    return -1;
}

static bool is_in_finished_call(const Recording *run, const Step *step) {
    return step->depth > 0 && recording_find(run, step->frame, step->depth - 1, false) < run->count;
}

static int rank_of(const Why *why, const Decision *decision, int contest) {
    const Step *const step = step_of(why, decision);
    if (decision->kind == DECISION_BRANCH && (decision->otherwise == SAME_MOVE || decision->counts_loop))
        return UNRANKED;
    if (decision->kind == DECISION_REQUEST)
        return RANK_REQUEST;
    if (decision->kind == DECISION_STRAY_RETURN || decision->ignored)
        return RANK_ODDITY;
    if (decision->kind == DECISION_CALL && is_in_finished_call(why->run, step))
        return UNRANKED;
    return step->pc == contest ? RANK_CONTEST : RANK_OTHER + step->depth;
}

/* Requests that differ, and the rounds of the contest, have rows of their own while they are few. */
static bool stays_apart(const Why *why, const Decision *decision, const Decision *later, int rank) {
    if (decision->kind == DECISION_REQUEST)
        return step_of(why, decision)->given[CELL_A] != step_of(why, later)->given[CELL_A];
    return rank == RANK_CONTEST;
}

/* Folds the earlier passes of an instruction into its latest, so that they share a row, and unranks them.
 * Returns the highest rank. */
static int fold_passes(Why *why, int *ranks) {
    Decision *const decisions = why->decisions.items;
    Decision *earliest[MAX_INSTRUCTIONS] = {0};
    int rows[MAX_INSTRUCTIONS] = {0};
    int highest = 0;
    for (size_t i = why->decisions.count; i-- > 0;) {
        const int pc = step_of(why, &decisions[i])->pc;
        if (ranks[i] == UNRANKED)
            continue;
        highest = MAX(highest, ranks[i]);
        if (!earliest[pc] ||
            (rows[pc] < MAX_UNFOLDED && stays_apart(why, &decisions[i], earliest[pc], ranks[i]))) {
            rows[pc]++;
        } else {
            earliest[pc]->earlier = (int)i;
            ranks[i] = UNRANKED;
        }
        earliest[pc] = &decisions[i];
    }
    return highest;
}

void choose_key_decisions(Why *why) {
    const int contest = find_contest(why);
    int ranks[BUDGET];
    for (size_t i = 0; i < why->decisions.count; i++)
        ranks[i] = rank_of(why, &why->decisions.items[i], contest);
    const int highest = fold_passes(why, ranks);
    int room = MAX_KEY_DECISIONS;
    for (int rank = 0; rank <= highest; rank++)
        for (size_t i = why->decisions.count; i-- > 0 && room > 0;)
            if (ranks[i] == rank) {
                why->decisions.items[i].is_key = true;
                room--;
            }
}
