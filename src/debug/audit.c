#include "debug/audit.h"

#include "debug/motion.h"
#include "debug/state.h"
#include "stops/asserts.h"

bool session_find_failed_assert(Session *session, Hit *hit) {
    static const Stops none = {0};
    LoadedGame *const play = &session->loaded;
    const Moment from = play->audited;
    if (!is_before(from, session_now(session)))
        return false;
    play->audited = session_now(session);
    if (asserts_are_caught(&session->stops) || !asserts_are_active(&none, &play->match->setup))
        return false;
    if (!play->auditor)
        play->auditor = detector_new(play->timeline, &none);
    const DetectOptions options = {
        .present = &play->scratch, .only = ANY_GHOST, .hooks = {.traced = NO_GHOST}};
    Hits hits = {0};
    if (timeline_seek(play->timeline, &play->scratch, at_moment(from)))
        detect_forward(play->auditor, &options, at_moment(play->audited), 0, &(bool){false}, &hits);
    const bool failed = hits.count;
    if (failed) {
        *hit = hits.items[0];
        session_goto(session, (Destination){.moment = moment_of(play->scratch.game)});
    }
    free(hits.items);
    return failed;
}
