/* Between depart() and arrive(), a motion is turned into a Goal, which the detector plays to, or searches
 * back to, until a stop fires.
 *
 * A motion that ends at an event or a location, such as `until`, sets a hidden stop there for as long as it
 * lasts. */
#include "debug/motion.h"

#include "debug/arriving.h"
#include "debug/bad_runs.h"
#include "debug/collisions.h"
#include "debug/frames.h"
#include "debug/runs.h"
#include "debug/state.h"
#include "stops/asserts.h"
#include "timeline/lines.h"

/* It must be removed before the motion returns. */
static Stop *add_hidden_catch(Session *session, EventId event, int ghost) {
    StopSpec spec = stop_spec(STOP_CATCH, session_program_index(session, session->selected));
    Text ignored = {0};
    spec.event = event;
    spec.ghost = ghost;
    Stop *const stop = stops_add(&session->stops, &spec, HIDDEN_STOP);
    stops_bind(&session->stops, stop, &session_match(session)->setup, &ignored);
    text_free(&ignored);
    return stop;
}

static void remove_hidden(Session *session, Stop *stop) {
    if (!stop)
        return;
    stops_remove(&session->stops, stop);
    stop_free(stop);
}

static ArrivalKind kind_after_play(const Session *session, bool finished) {
    if (!finished)
        return INTERRUPTED;
    return game_over(session_game(session)) ? ARRIVED_AT_END : ARRIVED;
}

static ArrivalKind seek(Session *session, Goal goal) {
    session->loaded.unannounced = true;
    return kind_after_play(session, timeline_seek(session->loaded.timeline, &session->loaded.present, goal));
}

static void on_output(void *context, const char *text) {
    session_notify(context, (Notice){.kind = NOTICE_OUTPUT, .text = text});
}

static void on_trace(void *context, const char *text) {
    session_notify(context, (Notice){.kind = NOTICE_TRACE, .text = text});
}

static void on_bad_run(void *context) {
    report_bad_runs(context);
}

static DetectOptions detect_options(Session *session, int only) {
    const int traced[] = {
        [TRACE_ALL] = ANY_GHOST, [TRACE_SELECTED] = session->selected, [TRACE_NONE] = NO_GHOST};
    OutputHooks hooks = {.traced = NO_GHOST};
    if (session->listener.notify)
        hooks = (OutputHooks){.print = on_output,
                              .trace = on_trace,
                              .bad_run = on_bad_run,
                              .traced = traced[session->tracing],
                              .context = session};
    return (DetectOptions){.present = &session->loaded.present,
                           .scratch = &session->loaded.scratch,
                           .selected = session->selected,
                           .only = only,
                           .hooks = hooks,
                           .has_jumped = session->arrived.has_jumped};
}

static ArrivalKind forward(Session *session, Goal goal, int only, int64_t passes) {
    const DetectOptions options = detect_options(session, only);
    const bool finished = detect_forward(session->loaded.detector, &options, goal, passes,
                                         &session->loaded.unannounced, &session->arrived.hits);
    return session->arrived.hits.count ? ARRIVED_AT_STOP : kind_after_play(session, finished);
}

static bool has_live_stop(const Session *session) {
    const Stops *const stops = &session->stops;
    for (size_t i = 0; i < stops->list.count; i++)
        if (stop_is_live(stops->list.items[i]) && stops->list.items[i]->spec.kind != STOP_DPRINTF)
            return true;
    return asserts_are_active(stops, &session_match(session)->setup);
}

/* Goes back to the latest stop that is not before `floor`, or else to `fallback`. */
static ArrivalKind back_to_stop(Session *session, Moment floor, Moment fallback, int only) {
    const DetectOptions options = detect_options(session, only);
    Hits *const hits = &session->arrived.hits;
    Moment reached;
    hits->count = 0;
    if (!detect_backward(session->loaded.detector, &options, floor, &reached, hits)) {
        seek(session, uninterruptible(at_moment(later_of(reached, fallback))));
        return INTERRUPTED;
    }
    seek(session, uninterruptible(at_moment(hits->count ? reached : fallback)));
    return hits->count ? ARRIVED_AT_STOP : ARRIVED;
}

/* Goes back to the goal, or to a stop on the way. A goal before the ghost's first instruction ends there. */
static ArrivalKind backward(Session *session, Goal goal) {
    LoadedGame *const play = &session->loaded;
    const bool too_far =
        goal.count < (goal.kind == GOAL_RUN ? 1 : 0); /* runs count from 1, instructions from 0 */
    if (session_game(session)->ghosts[goal.ghost].runs == 0)
        return ARRIVED_AT_START;
    if (too_far)
        goal = at_run(goal.ghost, 1);
    ArrivalKind kind = INTERRUPTED;
    if (!has_live_stop(session))
        kind = seek(session, uninterruptible(goal));
    else if (timeline_seek(play->timeline, &play->scratch, goal))
        kind =
            back_to_stop(session, moment_of(play->scratch.game), moment_of(play->scratch.game), goal.ghost);
    return too_far && kind == ARRIVED ? ARRIVED_AT_START : kind;
}

static ArrivalKind reverse_continue(Session *session, int64_t count) {
    const Moment first = earlier_of(session_now(session), session_start(session));
    ArrivalKind kind = ARRIVED_AT_STOP;
    if (!has_live_stop(session))
        kind = seek(session, uninterruptible(at_moment(first)));
    for (; count > 0 && kind == ARRIVED_AT_STOP; count--)
        kind = back_to_stop(session, ORIGIN, earlier_of(session_now(session), first), ANY_GHOST);
    if (kind == ARRIVED_AT_STOP || kind == INTERRUPTED)
        return kind;
    if (same_moment(session_now(session), session_start(session)))
        session->selected = 0;
    return ARRIVED_AT_START;
}

static Goal goal_ahead(Session *session, Motion motion, int level) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    if (!is_running(session_game(session), ghost))
        return at_run(ghost, state->runs + 1);
    const Recording *const recording = session_latest_run(session);
    const Step *const here = &recording->steps[state->cpu.steps];
    int step = motion == MOTION_FINISH ? step_after_frame(recording, state->cpu.steps, level)
                                       : step_after_line(recording, state->cpu.steps, level);
    while (motion == MOTION_UNTIL && step < recording->count && recording->steps[step].depth == here->depth &&
           recording->steps[step].pc <= here->pc)
        step = recording_find(recording, step, here->depth, false);
    return at_instruction(ghost, recording->first_instruction + step);
}

/* The goal of `reverse-next` or `reverse-finish`. From outside a run, or from its start, they go into the
 * outermost frame of the run before. After a fault or a spent budget, they start from the last instruction,
 * since that is what the user came to see. */
static Goal goal_behind(Session *session, Motion motion, int level) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool running = is_running(session_game(session), ghost);
    const bool inside = running && state->cpu.steps > 0;
    const int run = state->runs - (running && !inside);
    if (run == 0)
        return at_run(ghost, 0);
    const Recording *const recording = session_recording(session, ghost, run);
    const bool ended_badly = !running && recording->end != RUN_HALTED;
    const int here = inside ? state->cpu.steps : recording->count - ended_badly;
    if (ended_badly && motion != MOTION_FINISH)
        return at_instruction(ghost, recording->first_instruction + here);
    const int step = motion == MOTION_FINISH ? step_before_frame(recording, here, level)
                                             : step_before_line(recording, here, level);
    return at_instruction(ghost, recording->first_instruction + MAX(step, 0));
}

static Goal counted_goal(const Session *session, Motion motion, bool back, int64_t count) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool running = is_running(session_game(session), ghost);
    if (motion == MOTION_MOVE) {
        /* Unless the ghost is at the start of a run, going back to that start counts as one. */
        const bool at_start = running && state->cpu.steps == 0;
        return at_run(ghost, state->runs + (back ? -count + !at_start : count));
    }
    /* Between runs, going on to the next one's first instruction counts as one. */
    return at_instruction(ghost, instructions_done(state) + (back ? -count : count - !running));
}

static ArrivalKind head_for(Session *session, Goal goal, bool back) {
    return back ? backward(session, goal) : forward(session, goal, session->selected, 0);
}

static bool is_only_at_hidden_stop(const Session *session) {
    const Hits *const hits = &session->arrived.hits;
    return hits->count == 1 && hits->items[0].stop && hits->items[0].stop->number == HIDDEN_STOP;
}

/* The caller has set the hidden stop. Any other stop of the ghost ends the count. */
static ArrivalKind go_to_choice(Session *session, bool back, int64_t count) {
    ArrivalKind kind = ARRIVED;
    do {
        session->arrived.hits.count = 0;
        kind = head_for(session, back ? at_run(session->selected, 0) : at_moment(END_OF_TIME), back);
    } while (--count > 0 && is_only_at_hidden_stop(session));
    return kind;
}

static ArrivalKind perform(Session *session, Motion motion, bool back, int64_t count, int level) {
    if (motion == MOTION_CHOICE)
        return go_to_choice(session, back, count);
    if (motion == MOTION_CONTINUE)
        return back ? reverse_continue(session, count)
                    : forward(session, at_moment(END_OF_TIME), ANY_GHOST, count - 1);
    if (motion == MOTION_INSTRUCTION || motion == MOTION_MOVE ||
        (motion == MOTION_STEP && !session->skips.list.count))
        return head_for(session, counted_goal(session, motion, back, count), back);
    ArrivalKind kind = ARRIVED;
    for (; count > 0 && kind == ARRIVED; count--) {
        if (is_interrupted(&session->progress_hooks))
            return INTERRUPTED;
        if (motion == MOTION_STEP && !session_would_enter_skipped(session, back))
            kind = head_for(session, counted_goal(session, motion, back, 1), back);
        else if (back)
            kind = head_for(session, goal_behind(session, motion, level), back);
        else
            kind = head_for(session, goal_ahead(session, motion, level), back);
        level = session_macro_level(session, session->selected);
    }
    return kind;
}

static size_t count_frames(Session *session) {
    const Backtrace backtrace = session_backtrace(session, session->selected);
    free(backtrace.frames.items);
    return backtrace.frames.count;
}

/* One instruction may end several frames, so they are counted again after each. */
static ArrivalKind finish_outer_frame(Session *session, Departure from, size_t frames_left) {
    ArrivalKind kind = perform(session, MOTION_FINISH, from.backward, 1, from.level);
    while (kind == ARRIVED && session_game(session)->ghosts[from.ghost].runs == from.run &&
           session_cpu(session)->steps > 0 && count_frames(session) > frames_left)
        kind = perform(session, MOTION_FINISH, from.backward, 1, session_macro_level(session, from.ghost));
    return kind;
}

static Arrival step_line(Session *session) {
    const Span start = session_shown_span(session, session->selected);
    for (;;) {
        const int pc = session_cpu(session)->pc;
        const Arrival arrival = session_move(session, MOTION_STEP, false, 1);
        const Span span = session_shown_span(session, session->selected);
        if (!arrival.stepped || !same_line(span, start) || span.site != start.site ||
            session_cpu(session)->pc <= pc)
            return arrival;
    }
}

Arrival session_move(Session *session, Motion motion, bool back, int64_t count) {
    if (motion == MOTION_LINE)
        return step_line(session);
    const bool is_outer = motion == MOTION_FINISH && session->frame_level > 0 && session_is_running(session);
    const size_t frames_left =
        is_outer ? (size_t)MAX((int64_t)count_frames(session) - session->frame_level - count, 0) : 0;
    Departure from = depart(session, back);
    Stop *const hidden =
        motion == MOTION_CHOICE ? add_hidden_catch(session, EVENT_CHOICE, session->selected) : NULL;
    from.may_step = true;
    from.may_go_far = motion == MOTION_CONTINUE || motion == MOTION_CHOICE;
    const ArrivalKind kind = is_outer ? finish_outer_frame(session, from, frames_left)
                                      : perform(session, motion, back, count, from.level);
    const Arrival arrival = arrive(session, from, kind);
    remove_hidden(session, hidden);
    return arrival;
}

Arrival session_continue_for(Session *session, int runs, bool to_death) {
    Departure from = depart(session, false);
    Stop *const hidden = to_death ? add_hidden_catch(session, EVENT_DEATH, ANY_GHOST) : NULL;
    const Goal goal = at_run(from.ghost, (int64_t)session_game(session)->ghosts[from.ghost].runs + runs);
    from.may_go_far = false;
    Arrival arrival = arrive(session, from, forward(session, goal, ANY_GHOST, 0));
    if (arrival.at_location && !arrival.hits->count)
        arrival.kind = kind_after_play(session, true);
    remove_hidden(session, hidden);
    return arrival;
}

/* The outermost frame never returns, so from there the search goes on through later runs. */
static Goal end_of_frame(Session *session) {
    const bool in_call = session_is_running(session) &&
                         session_latest_run(session)->steps[session_cpu(session)->steps].depth > 0;
    return in_call ? goal_ahead(session, MOTION_FINISH, MAX_MACRO_LEVEL) : at_moment(END_OF_TIME);
}

/* In another program than the selected ghost's, any ghost that gets there will do. */
bool session_until(Session *session, const Location *location, Arrival *arrival, Text *error) {
    StopSpec spec = stop_spec(STOP_BREAK, location->program);
    spec.location = *location;
    if (location->program == session_program_index(session, session->selected))
        spec.ghost = session->selected;
    Stop *const stop = stops_add(&session->stops, &spec, HIDDEN_STOP);
    const bool bound = stops_bind(&session->stops, stop, &session_match(session)->setup, error);
    if (bound) {
        const Departure from = depart(session, false);
        *arrival = arrive(session, from, forward(session, end_of_frame(session), ANY_GHOST, 0));
    }
    remove_hidden(session, stop);
    return bound;
}

static void rewind_with(Session *session, const Changes *changes) {
    session_leave_collision(session);
    session_replace_changes(session, changes);
    timeline_seek(session->loaded.timeline, &session->loaded.present, at_moment(ORIGIN));
}

static void begin_again(Session *session) {
    for (size_t i = 0; i < session->stops.list.count; i++) {
        session->stops.list.items[i]->hits = 0;
        stops_restart_count(&session->stops, session->stops.list.items[i]);
    }
    rewind_with(session, &(Changes){0});
}

Arrival session_run(Session *session) {
    begin_again(session);
    return session_move(session, MOTION_CONTINUE, false, 1);
}

Arrival session_restart(Session *session) {
    begin_again(session);
    return session_goto(session, (Destination){session_start(session)});
}

Arrival session_restore(Session *session, const Mark *checkpoint) {
    rewind_with(session, &checkpoint->changes);
    if (timeline_replace_steerings(session->loaded.timeline, &session->loaded.present,
                                   &checkpoint->steerings))
        session_forget_after(session, ORIGIN);
    return session_goto(session, checkpoint->destination);
}

Arrival session_continue_from_jump(Session *session) {
    const Departure from = depart(session, false);
    session->arrived.has_jumped = true;
    return arrive(session, from, forward(session, at_moment(END_OF_TIME), ANY_GHOST, 0));
}

Arrival session_goto(Session *session, Destination destination) {
    const Departure from = depart(session, false);
    const Game *const game = session_game(session);
    const Moment moment = destination.is_tick ? (Moment){destination.moment.tick, 0, 0} : destination.moment;
    ArrivalKind kind = seek(session, at_moment(moment));
    if (!destination.is_tick && game->status.running != NO_GHOST)
        session->selected = game->status.running;
    if (destination.is_tick && kind == ARRIVED && !session_is_running(session))
        kind = seek(session, at_run(from.ghost, game->ghosts[from.ghost].runs + 1));
    if (destination.is_collision && kind != INTERRUPTED)
        session_show_collision(session);
    return arrive(session, from, kind);
}

void session_go_to_start(Session *session) {
    session_goto(session, (Destination){session_start(session)});
}
