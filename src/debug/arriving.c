#include "debug/arriving.h"

#include <string.h>

#include "debug/bad_runs.h"
#include "debug/collisions.h"
#include "debug/frames.h"
#include "debug/runs.h"
#include "debug/state.h"

Departure depart(Session *session, bool backward) {
    const int ghost = session->selected;
    session_leave_collision(session);
    session_save_previous(session);
    session->frame_level = 0;
    const int level = session_macro_level(session, ghost);
    arrival_state_clear(&session->arrived);
    return (Departure){.ghost = ghost,
                       .run = session_is_running(session) ? session_game(session)->ghosts[ghost].runs : 0,
                       .may_go_far = true,
                       .backward = backward,
                       .level = level};
}

/* Counts the hit against its stop, and retires that if it is temporary. */
static void settle_hit(Session *session, Hit *hit, bool backward) {
    ArrivalState *const arrived = &session->arrived;
    Stop *const stop = stops_find(&session->stops, hit->stop->number);
    hit->silent =
        !backward && !hit->error && stop->commands.count && strcmp(stop->commands.items[0], SILENT) == 0;
    if (stop_catches_at(stop, AT_RUN_END) && !stop_catches(stop, EVENT_OVERRULED) && !hit->silent &&
        session->listener.notify)
        note_bad_run(session, hit->ghost); /* the stop reports it, so no notice need follow */
    if (stop->hit_condition.period && !backward)
        stop->ignore = stop->hit_condition.period - 1;
    if (stop->hits_left && --stop->hits_left == 0)
        stops_enable(&session->stops, stop, false);
    if (stop->spec.temporary) {
        stops_remove(&session->stops, stop);
        PUSH(arrived->retired, stop);
    }
}

/* The first hit selects its ghost. A watch on the world may have fired for others too, which would only
 * repeat it. Returns whether the hidden stop was among the hits. */
static bool settle_hits(Session *session, bool backward) {
    Hits *const hits = &session->arrived.hits;
    bool at_location = false;
    size_t kept = 0;
    if (hits->count)
        session->selected = hits->items[0].ghost;
    for (size_t i = 0; i < hits->count; i++) {
        Hit hit = hits->items[i];
        if (!hit.stop) {
            hits->items[kept++] = hit;
            continue;
        }
        at_location |= hit.stop->number == HIDDEN_STOP;
        if (hit.stop->number == HIDDEN_STOP || (hit.stop->watched && hit.ghost != session->selected) ||
            !stops_find(&session->stops, hit.stop->number))
            continue;
        settle_hit(session, &hit, backward);
        hits->items[kept++] = hit;
    }
    hits->count = kept;
    return at_location;
}

/* How many uses of macros are around the place that the hit names, or -1 if it names none. */
static int depth_of_hit(const Session *session, const Hit *hit) {
    const Program *const program = game_program(session_game(session), hit->ghost);
    const int pc = session_game(session)->ghosts[hit->ghost].cpu.pc;
    if (hit->assert)
        return program_macro_depth(program, program_span(program, pc).site) -
               program_level_beside(program, pc, hit->assert->span.site);
    if (hit->stop && has_location(&hit->stop->spec))
        return program_macro_depth(program, location_span(&hit->stop->spec.location, program, pc).site);
    return -1;
}

/* The first instruction of a macro's use is shown at that use, unless a breakpoint or an assert inside it has
 * fired. */
static void reveal_hits(Session *session) {
    ArrivalState *const arrived = &session->arrived;
    for (size_t i = 0; i < arrived->hits.count; i++)
        arrived->entered_uses = MAX(arrived->entered_uses, depth_of_hit(session, &arrived->hits.items[i]));
}

/* Breakpoints on a macro's use and in its body can fire together, and each is in a frame of its own. */
static void find_frames_of_hits(Session *session) {
    const int shown = program_macro_depth(session_program(session), session->frame.span.site);
    for (size_t i = 0; i < session->arrived.hits.count && session_is_running(session); i++) {
        Hit *const hit = &session->arrived.hits.items[i];
        const int depth = hit->assert ? -1 : depth_of_hit(session, hit);
        hit->frame = depth < 0 ? 0 : MAX(shown - depth, 0);
    }
}

/* Returns the ghost of a hit on a collision, or NO_GHOST. */
static int note_catches(ArrivalState *arrived) {
    int collider = NO_GHOST;
    for (size_t i = arrived->hits.count; i-- > 0;) {
        const Hit *const hit = &arrived->hits.items[i];
        arrived->at_choice |= hit->stop && stop_catches(hit->stop, EVENT_CHOICE);
        if (hit->stop && stop_catches_collision(hit->stop))
            collider = hit->ghost;
    }
    return collider;
}

Arrival arrive(Session *session, Departure from, ArrivalKind kind) {
    Timeline *const timeline = session->loaded.timeline;
    if (is_before(timeline->furthest, session_now(session)))
        timeline->furthest = session_now(session);
    session->revision.motions++;
    session->revision.views++;
    reveal_hits(session);
    const int collider = note_catches(&session->arrived);
    const bool at_location = settle_hits(session, from.backward);
    if (collider != NO_GHOST) {
        session->selected = collider;
        session_show_collision(session);
    }
    session_reset_frame(session);
    find_frames_of_hits(session);
    report_player_failure(session);
    const bool in_same_run = session->selected == from.ghost && from.run &&
                             from.run == session_game(session)->ghosts[from.ghost].runs;
    const bool stepped = kind == ARRIVED && from.may_step && in_same_run;
    session->arrived.may_go_far = from.may_go_far;
    return (Arrival){.kind = kind,
                     .backward = from.backward,
                     .switched = session->selected != from.ghost,
                     .stepped = stepped,
                     .at_location = at_location,
                     .hits = &session->arrived.hits};
}
