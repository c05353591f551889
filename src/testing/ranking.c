#include "testing/ranking.h"

#include <string.h>

#include "analysis/findings.h"

/* A slip on one line comes before what it may lead to, and what spoils every game before what spoils a few.
 */
static const CheckId likeliest_first[] = {
    CHECK_NUMBERING,       CHECK_SKIPPED_CALL,  CHECK_HOME_FOR_POSITION, CHECK_SHARED_CELL,
    CHECK_POINTER_CLASH,   CHECK_HIDDEN_NAME,   CHECK_UNUSED_RESULT,     CHECK_NEVER_WRITTEN,
    CHECK_NEVER_TRUE,      EVENT_WRONG_KIND,    EVENT_MIXED_AXES,        EVENT_WRAPPED_COMPARE,
    CHECK_UNREACHABLE,     EVENT_ASSERT,        CHECK_ONE_SIDED,         CHECK_ABSOLUTE_POSITION,
    CHECK_WALLS_IN_FRIGHT, EVENT_BAD_DIRECTION, CHECK_DEAD_STORE,        CHECK_ENDLESS_LOOP,
    EVENT_BUDGET,          EVENT_FAULT,         CHECK_IGNORES_FRIGHT,    CHECK_FLEES_WHEN_INVISIBLE,
    CHECK_HIGH_INDEX,      CHECK_FAR_AWAY,
};

/* A note with no check belongs to the finding before it. */
static bool is_finding(const Diagnostic *item) {
    return item->check;
}

static const Evidence *evidence_of(const Verdict *verdict, const Diagnostic *item) {
    return item->tag ? &verdict->evidence.items[item->tag - 1] : NULL;
}

/* A warning with a mend that has been tried comes first of all. A check that is not in the list is on the
 * source's text. */
static int rank_of(const Verdict *verdict, const Diagnostic *item) {
    enum { CHECKS = COUNT(likeliest_first) };
    int rank = 1;
    for (int i = 0; i < CHECKS; i++)
        if (item->check == check_name(likeliest_first[i]))
            rank = 1 + i;
    if (evidence_of(verdict, item) && evidence_of(verdict, item)->trial.edit &&
        item->check != check_name(CHECK_IGNORES_FRIGHT))
        rank = 0;
    return item->severity == SEVERITY_WARNING ? rank : CHECKS + 1 + rank;
}

static void remove_finding(Diagnostics *diagnostics, size_t index) {
    do
        diagnostics_remove(diagnostics, index);
    while (index < diagnostics->list.count && !is_finding(&diagnostics->list.items[index]));
}

static bool spoils_every_game(const Diagnostic *item) {
    static const CheckId checks[] = {CHECK_NUMBERING,      CHECK_HOME_FOR_POSITION, CHECK_ONE_SIDED,
                                     CHECK_NEVER_TRUE,     EVENT_WRONG_KIND,        EVENT_MIXED_AXES,
                                     EVENT_WRAPPED_COMPARE};
    for (size_t i = 0; i < COUNT(checks); i++)
        if (item->check == check_name(checks[i]))
            return true;
    return false;
}

static bool share_line(const Diagnostic *item, const Diagnostic *other) {
    return item->line == other->line && strcmp(item->file, other->file) == 0;
}

/* A value of the wrong kind is often no direction
 * either, and a vague note adds nothing to a warning that could explain it. */
static bool is_symptom_of(const Diagnostic *item, const Diagnostic *cause) {
    if (item->severity == SEVERITY_NOTE &&
        (item->check == check_name(EVENT_CIRCLING) || item->check == check_name(CHECK_ABSOLUTE_POSITION) ||
         item->check == check_name(CHECK_ASKS_FOR_REVERSE)))
        return cause->severity == SEVERITY_WARNING && spoils_every_game(cause);
    return share_line(item, cause) && cause->check == check_name(EVENT_WRONG_KIND) &&
           item->check == check_name(EVENT_BAD_DIRECTION);
}

static bool is_alike(const Diagnostic *item, const Diagnostic *other) {
    return item->check == other->check && item->severity == other->severity &&
           strcmp(item->file, other->file) == 0;
}

/* Many findings of one check are likely to have one cause, even if their words differ. */
static bool is_one_of_many(const Diagnostics *diagnostics, const Diagnostic *item) {
    enum { MANY = 3 };
    int count = 0;
    for (size_t i = 0; i < diagnostics->list.count; i++)
        count += is_alike(item, &diagnostics->list.items[i]);
    return count >= MANY;
}

static void fold_into(Verdict *verdict, size_t first) {
    Diagnostics *const diagnostics = &verdict->diagnostics;
    Text lines = {0};
    const bool is_many = is_one_of_many(diagnostics, &diagnostics->list.items[first]);
    int count = 0;
    bool are_same = true;
    for (size_t i = first + 1; i < diagnostics->list.count;) {
        const Diagnostic *const item = &diagnostics->list.items[i];
        const Diagnostic *const cause = &diagnostics->list.items[first];
        const bool is_repeat =
            is_alike(item, cause) && (is_many || strcmp(item->message, cause->message) == 0);
        if (is_repeat) {
            text_printf(&lines, "%s%d", count++ ? ", " : "", item->line);
            are_same &= strcmp(item->message, cause->message) == 0;
        }
        if (is_repeat || (is_finding(item) && is_symptom_of(item, cause)))
            remove_finding(diagnostics, i);
        else
            i++;
    }
    if (count) {
        Diagnostic *const cause = &diagnostics->list.items[first];
        char *const message =
            xformat("%s (%s on line%s %s)", cause->message,
                    are_same ? "likewise" : "others of this check are", plural((uint64_t)count), lines.bytes);
        free(cause->message);
        cause->message = message;
    }
    text_free(&lines);
}

/* A slip in a test of coordinates makes a ghost one-sided, so a guess at some other line is then only a note.
 */
static void demote_guesses(Verdict *verdict) {
    Diagnostic *const items = verdict->diagnostics.list.items;
    const Diagnostic *const end = items + verdict->diagnostics.list.count;
    bool has_slip = false;
    for (const Diagnostic *item = items; item < end; item++)
        has_slip |= item->severity == SEVERITY_WARNING && spoils_every_game(item) &&
                    item->check != check_name(CHECK_ONE_SIDED);
    for (Diagnostic *item = items; has_slip && item < end; item++)
        if (item->check == check_name(CHECK_ONE_SIDED) && evidence_of(verdict, item) &&
            evidence_of(verdict, item)->is_guess)
            item->severity = SEVERITY_NOTE;
}

/* A slip that was seen on the edited line says more than its effect does, so it takes over the edit. */
static void give_edit_to_slip(Verdict *verdict, size_t effect) {
    Diagnostics *const diagnostics = &verdict->diagnostics;
    const Diagnostic *const mended = &diagnostics->list.items[effect];
    Evidence *const from = &verdict->evidence.items[mended->tag - 1];
    for (const Diagnostic *slip = diagnostics->list.items; slip < LIST_END(diagnostics->list); slip++) {
        Evidence *const to = slip->tag ? &verdict->evidence.items[slip->tag - 1] : NULL;
        if (to && to->times && !to->trial.edit && spoils_every_game(slip) && share_line(slip, mended)) {
            to->trial = from->trial;
            from->trial.edit = NULL;
            remove_finding(diagnostics, effect);
            return;
        }
    }
}

void rank_findings(Verdict *verdict) {
    Diagnostics *const diagnostics = &verdict->diagnostics;
    for (size_t i = diagnostics->list.count; i-- > 0;) {
        const Evidence *const evidence = evidence_of(verdict, &diagnostics->list.items[i]);
        if (evidence && evidence->trial.edit && !evidence->times)
            give_edit_to_slip(verdict, i);
    }
    demote_guesses(verdict);
    diagnostics_sort(diagnostics, 0);
    int rank = 0;
    for (Diagnostic *item = diagnostics->list.items; item < LIST_END(diagnostics->list); item++) {
        rank = is_finding(item) ? rank_of(verdict, item) : rank;
        item->order = rank;
    }
    diagnostics_sort(diagnostics, 0);
}

void fold_findings(Verdict *verdict) {
    const Diagnostics *const diagnostics = &verdict->diagnostics;
    for (size_t i = 0; i < diagnostics->list.count; i++)
        if (is_finding(&diagnostics->list.items[i]))
            fold_into(verdict, i);
}
