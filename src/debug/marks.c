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
    const Mark mark = {.name = xstrdup(name), .destination = destination};
    if (!old)
        PUSH(*marks, (Mark){0});
    mark_free(&marks->items[index]);
    marks->items[index] = mark;
    return &marks->items[index];
}

void session_delete_mark(Session *session, const Mark *mark) {
    const size_t index = (size_t)(mark - session->marks.items);
    mark_free(&session->marks.items[index]);
    REMOVE(session->marks, index);
}

const Mark *session_find_checkpoint(const Session *session, int number) {
    for (size_t i = 0; i < session->marks.count && number; i++)
        if (session->marks.items[i].checkpoint == number)
            return &session->marks.items[i];
    return NULL;
}

static int next_checkpoint(const Marks *marks) {
    int last = 0;
    for (size_t i = 0; i < marks->count; i++)
        last = MAX(last, marks->items[i].checkpoint);
    return last + 1;
}

const Mark *session_set_checkpoint(Session *session, int number, Destination destination, Text *error) {
    const Changes *const changes = &session->loaded.timeline->changes;
    const Steerings *const steerings = &session->loaded.timeline->steerings;
    if (!number)
        number = next_checkpoint(&session->marks);
    char *const name = xformat("checkpoint-%d", number);
    const Mark *const set = session_set_mark(session, name, destination, error);
    free(name);
    if (!set)
        return NULL;
    Mark mark = {.name = set->name, .destination = destination, .checkpoint = number};
    for (size_t i = 0; i < changes->count && !is_before(destination.moment, changes->items[i].moment); i++)
        PUSH(mark.changes, changes->items[i]);
    for (size_t i = 0; i < steerings->count; i++)
        PUSH(mark.steerings, steerings->items[i]);
    session->marks.items[set - session->marks.items] = mark;
    return set;
}

const Landmarks *session_landmarks(const Session *session) {
    return &session->loaded.timeline->landmarks;
}

Destination session_here(const Session *session) {
    return (Destination){session_now(session), false, session->loaded.shows_collision};
}

static void consider(Destination *best, Destination candidate, Moment now, bool backward) {
    const Moment moment = candidate.moment;
    const bool is_nearer = backward ? is_before(moment, now) && !is_before(moment, best->moment)
                                    : is_before(now, moment) && !is_before(best->moment, moment);
    if (is_nearer)
        *best = (Destination){moment, false, candidate.is_collision};
}

Destination session_nearest_landmark(const Session *session, bool backward) {
    const Landmarks *const landmarks = session_landmarks(session);
    Destination best = {backward ? session_start(session) : session_furthest(session)};
    for (size_t i = 0; i < session->marks.count; i++)
        consider(&best, session->marks.items[i].destination, session_now(session), backward);
    for (size_t i = 0; i < landmarks->count; i++) {
        const Landmark landmark = landmarks->items[i];
        consider(&best,
                 (Destination){{landmark.tick, NO_GHOST, 0}, false, landmark.events & HAPPENED_COLLISION},
                 session_now(session), backward);
    }
    return best;
}
