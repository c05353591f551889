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

Destination session_here(const Session *session) {
    return (Destination){session_now(session), false, session->play.shows_collision};
}

static void consider(Destination *best, Destination candidate, Moment now, bool backward) {
    const Moment moment = candidate.moment;
    if (backward ? is_before(moment, now) && !is_before(moment, best->moment)
                 : is_before(now, moment) && !is_before(best->moment, moment))
        *best = (Destination){moment, false, candidate.is_collision};
}

Destination session_nearest_landmark(const Session *session, bool backward) {
    const Landmarks *const landmarks = session_landmarks(session);
    Destination best = {backward ? session_start(session) : session_furthest(session)};
    for (size_t i = 0; i < session->marks.count; i++)
        consider(&best, session->marks.items[i].destination, session_now(session), backward);
    for (size_t i = 0; i < landmarks->count; i++) {
        const Landmark landmark = landmarks->items[i];
        consider(&best, (Destination){{landmark.tick, NO_GHOST, 0}, false, landmark.events & EVENT_COLLISION},
                 session_now(session), backward);
    }
    return best;
}
