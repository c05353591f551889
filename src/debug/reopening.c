#include "debug/reopening.h"

#include "debug/state.h"

void session_set_reopening(Session *session, bool is_reopening) {
    session->is_reopening = is_reopening;
}

HiddenState session_hidden_state(const Session *session) {
    return (HiddenState){.next_stop = session->stops.last_number + 1,
                         .next_display = session->displays.last_number + 1,
                         .next_skip = session->skips.last_number + 1,
                         .entered_uses = session->arrived.entered_uses,
                         .has_announced = !session->loaded.unannounced,
                         .is_at_choice = session->arrived.at_choice};
}

void session_restore_hidden_state(Session *session, HiddenState state) {
    session->stops.last_number = state.next_stop - 1;
    session->displays.last_number = state.next_display - 1;
    session->skips.last_number = state.next_skip - 1;
    session->loaded.unannounced = !state.has_announced;
    session->arrived.at_choice = state.is_at_choice;
    if (session->arrived.entered_uses != state.entered_uses) {
        session->arrived.entered_uses = state.entered_uses;
        session_select(session, session->selected);
    }
}

void session_restore_hits(Session *session, int number, int64_t hits) {
    stops_find(&session->stops, number)->hits = hits;
}
