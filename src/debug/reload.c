#include "debug/reload.h"

#include <string.h>

#include "debug/comparison.h"
#include "debug/motion.h"
#include "debug/names.h"
#include "debug/reopening.h"
#include "debug/runs.h"
#include "debug/state.h"
#include "debug/why.h"

static bool has_same_code(const Match *old, const Match *match) {
    for (int i = 0; i < match->setup.program_count; i++) {
        const Program *const before = old->programs[i];
        if (before->length != match->programs[i]->length ||
            memcmp(before->code, match->programs[i]->code, (size_t)before->length * sizeof(Instruction)) != 0)
            return false;
    }
    return true;
}

bool session_holds_changes(const Session *session) {
    bool holds = session->loaded.timeline->changes.count;
    for (size_t i = 0; i < session->marks.count; i++)
        holds |= session->marks.items[i].changes.count > 0;
    return holds;
}

typedef LIST(const Stop *) MovedStops;

/* Adds the stops whose lines were deleted to `moved`. */
static void follow_program(Session *session, int index, const Program *old, MovedStops *moved) {
    Program *const edited = session->loaded.match->programs[index];
    Versions versions = versions_of(old, edited);
    carry_names_over(old, edited, &versions);
    if (session->aim.line.program == index)
        location_follow(&session->aim.line, old, edited, &versions);
    for (size_t i = 0; i < session->stops.list.count; i++) {
        Stop *const stop = session->stops.list.items[i];
        if (stop->spec.location.program == index &&
            !location_follow(&stop->spec.location, old, edited, &versions))
            PUSH(*moved, stop);
    }
    versions_free(&versions);
}

static void follow_edits(Session *session, const Match *old) {
    const Setup *const setup = &session->loaded.match->setup;
    MovedStops moved = {0};
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            follow_program(session, i, old->programs[i], &moved);
    session_rebind_stops(session, true);
    for (size_t i = 0; i < moved.count; i++)
        if (!moved.items[i]->lost)
            session_notify(session, (Notice){.kind = NOTICE_STOP_MOVED, .number = moved.items[i]->number});
    free(moved.items);
}

static void drop_changes(Session *session, bool is_same_game) {
    session_replace_changes(session, &(Changes){0});
    for (size_t i = 0; i < session->marks.count && !is_same_game; i++) {
        Mark *const mark = &session->marks.items[i];
        mark->destination = (Destination){mark->destination.moment, .is_tick = true};
        if (mark->changes.count)
            session_notify(session, (Notice){.kind = NOTICE_CHECKPOINT_EMPTIED, .number = mark->checkpoint});
        mark->changes.count = 0;
    }
}

/* The mark is at the run's request, so that `why` explains this move and not the one before. */
static void mark_changed_move(Session *session, EditEffect effect) {
    const Mark *const stale = session_find_mark(session, CHANGED_MOVE_MARK);
    if (stale)
        session_delete_mark(session, stale);
    if (effect.kind != EDIT_CHANGED_MOVE)
        return;
    Moment moment = {effect.tick, effect.ghost, 0};
    if (effect.ghost != NO_GHOST) {
        const Recording *const run =
            session_recording(session, effect.ghost, session->loaded.scratch.game->ghosts[effect.ghost].runs);
        const int request = request_of(run).step;
        moment = step_moment(run, request > 0 ? request : run->count);
    }
    Text ignored = {0};
    session_set_mark(session, CHANGED_MOVE_MARK, (Destination){moment}, &ignored);
    text_free(&ignored);
}

/* Leaves the session at the origin of the new match, which takes over the changes and steerings. The old
 * history is freed first, so that there is never more than one. The caller frees the old match. */
static EditEffect switch_match(Session *session, Match *match) {
    const Match *const old = session->loaded.match;
    Timeline *const timeline = session->loaded.timeline;
    const int tick = session_now(session).tick;
    const Steerings steerings = timeline->steerings;
    const Changes changes = timeline->changes;
    uint8_t *const requests = timeline->requests.items;
    const size_t request_count = timeline->requests.count;
    timeline->steerings = (Steerings){0};
    timeline->changes = (Changes){0};
    timeline->requests.items = NULL;
    arrival_state_clear(&session->arrived);
    loaded_game_close(&session->loaded);
    loaded_game_open(session, match);
    session->loaded.timeline->steerings = steerings;
    timeline_replace_changes(session->loaded.timeline, &changes);
    session_lift_names(session);
    follow_edits(session, old);
    EditEffect effect = {.kind = EDIT_SAME_CODE};
    if (!has_same_code(old, match)) {
        effect = compare_games(session, &old->setup, requests, request_count, tick);
        mark_changed_move(session, effect);
    }
    free(changes.items);
    free(requests);
    return effect;
}

bool session_reload(Session *session, Arrival *arrival, EditEffect *effect, Diagnostics *diagnostics) {
    const Destination present = {session_now(session), .is_tick = true};
    const bool at_choice = session->arrived.at_choice;
    Match *const old = session->loaded.match;
    Match *const match = match_reassemble(old, diagnostics);
    if (!match)
        return false;
    drop_changes(session, has_same_code(old, match) && !session_holds_changes(session));
    *effect = switch_match(session, match);
    match_free_unshared(old, match);
    *arrival = session_goto(session, present);
    session->arrived.at_choice = at_choice;
    session_save_previous(session); /* so that no cell is shown as changed by the reload */
    return true;
}

static void take_edited_code(Session *session, Match *match, EditEffect *effect) {
    drop_changes(session, false);
    *effect = switch_match(session, match);
    effect->has_lost_line = !go_to_aim(session, effect->kind == EDIT_SAME_MOVES);
}

static void take_same_code(Session *session, Match *match, EditEffect *effect) {
    const Destination present = session_here(session);
    const Moment furthest = session_furthest(session);
    *effect = switch_match(session, match);
    session_goto(session, present);
    session->loaded.timeline->furthest = furthest;
}

SaveResult session_take_save(Session *session, EditEffect *effect, Diagnostics *diagnostics) {
    const HiddenState hidden = session_hidden_state(session);
    const int ghost = session->selected;
    const int level = session->frame_level;
    Match *const old = session->loaded.match;
    Match *const match = match_reassemble(old, diagnostics);
    if (!match)
        return SAVE_HAS_ERRORS;
    const bool is_same_code = has_same_code(old, match);
    if (!is_same_code && session_holds_changes(session)) {
        match_free_unshared(match, old);
        return SAVE_WOULD_DROP_CHANGES;
    }
    take_aim(session);
    if (is_same_code)
        take_same_code(session, match, effect);
    else
        take_edited_code(session, match, effect);
    effect->wanted_tick = session->aim.destination.moment.tick;
    match_free_unshared(old, match);
    session_select(session, ghost);
    session_restore_hidden_state(session, hidden);
    Text ignored = {0}; /* the new run may lack that frame */
    session_select_frame(session, level, &ignored);
    text_free(&ignored);
    session_save_previous(session);
    session->aim.motions = session->revision.motions;
    return SAVE_TAKEN;
}
