#include "debug/marks.h"

#include <string.h>

#include "debug/state.h"

const Marks *session_marks(const Session *session) {
    return &session->marks;
}

const Mark *session_find_mark(const Session *session, const char *name) {
    for (size_t i = 0; i < session->marks.count; i++)
        if (strcmp(session->marks.items[i].name, name) == 0)
            return &session->marks.items[i];
    return NULL;
}

const Mark *session_set_mark(Session *session, const char *name, Destination destination, Text *error) {
    Marks *const marks = &session->marks;
    const Mark *const old = session_find_mark(session, name);
    const size_t index = old ? (size_t)(old - marks->items) : marks->count;
    if (index == MAX_MARKS) {
        text_set(error, "There may be at most %d marks.", MAX_MARKS);
        return NULL;
    }
    if (!old)
        PUSH(*marks, (Mark){xstrdup(name)});
    marks->items[index].destination = destination;
    return &marks->items[index];
}

const Landmarks *session_landmarks(const Session *session) {
    return &session->play.timeline->landmarks;
}

static void consider(Moment *best, Moment candidate, Moment now, bool backward) {
    if (backward ? is_before(candidate, now) : is_before(now, candidate))
        *best = backward ? later_of(*best, candidate) : earlier_of(*best, candidate);
}

Moment session_nearest_landmark(const Session *session, bool backward) {
    const Landmarks *const landmarks = session_landmarks(session);
    Moment best = backward ? session_start(session) : session_furthest(session);
    for (size_t i = 0; i < landmarks->count; i++)
        consider(&best, (Moment){landmarks->items[i].tick, NO_GHOST, 0}, session_now(session), backward);
    for (size_t i = 0; i < session->marks.count; i++)
        consider(&best, session->marks.items[i].destination.moment, session_now(session), backward);
    return best;
}
