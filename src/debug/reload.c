#include "debug/reload.h"

#include "base/random.h"

static void hash_instructions(const Program *program, uint64_t *hashes) {
    Text written = {0};
    for (int address = 0; address < program->length; address++) {
        text_clear(&written);
        format_written(&written, program, address);
        hashes[address] = hash_bytes(HASH_START, written.bytes, written.length);
    }
    text_free(&written);
}

/* Aligns the two versions by their edit distance, so an instruction that was edited maps to its new form. */
static int follow_address(const Program *old, const Program *new, int address) {
    enum { SIZE = MAX_INSTRUCTIONS + 1 };
    uint64_t before[MAX_INSTRUCTIONS] = {0};
    uint64_t after[MAX_INSTRUCTIONS] = {0};
    int(*const cost)[SIZE] = xcalloc(SIZE, sizeof *cost); /* of turning one's tail into the other's */
    hash_instructions(old, before);
    hash_instructions(new, after);
    for (int i = old->length; i >= 0; i--)
        for (int j = new->length; j >= 0; j--)
            cost[i][j] = i == old->length || j == new->length
                             ? 2 * (old->length - i + new->length - j)
                             : MIN(cost[i + 1][j + 1] + 3 * (before[i] != after[j]),
                                   MIN(cost[i + 1][j], cost[i][j + 1]) + 2);
    int j = 0;
    for (int i = 0; j < new->length - 1;) {
        const bool paired = cost[i][j] == cost[i + 1][j + 1] + 3 * (before[i] != after[j]);
        const bool inserted = !paired && cost[i][j] == cost[i][j + 1] + 2;
        if (i == address && !inserted)
            break;
        i += !inserted;
        j += paired || inserted;
    }
    free(cost);
    return j;
}

static void follow_line(Location *location, const Program *old, const Program *new) {
    const int address = program_address_of_line(old, location->number);
    if (location->kind == LOCATION_LINE && address >= 0)
        location->number = program_line(new, follow_address(old, new, address));
}

Session *session_carry_over(Session *old, Match *match, Text *notices) {
    Session *const session = session_new(match, old->timeline->history.cap);
    session->selected = old->selected;
    session->listener = old->listener;
    session->timeline->attention = old->timeline->attention;
    for (size_t i = 0; i < old->timeline->steerings.count; i++)
        session_steer(session, old->timeline->steerings.items[i]);
    session->stops = old->stops;
    old->stops = (Stops){0};
    Text error = {0};
    for (size_t i = 0; i < session->stops.list.count; i++) {
        Stop *const stop = session->stops.list.items[i];
        if (stop->kind <= STOP_DPRINTF)
            follow_line(&stop->location, old->match->programs[stop->location.program],
                        match->programs[stop->location.program]);
        if (!stop_bind(stop, &match->setup, &error))
            text_printf(notices, "Stop %d is off until a reload finds it again. %s\n", stop->number,
                        error.bytes);
    }
    text_free(&error);
    return session;
}
