#include "debug/motion.h"

#include "debug/notice.h"
#include "debug/watcher.h"

static void begin(Session *session) {
    session_remember(session);
    session->hits.count = 0;
}

static Arrival end(Session *session, Arrival arrival) {
    if (is_before(session->timeline->furthest, session_now(session)))
        session->timeline->furthest = session_now(session);
    if (session->hits.count)
        session->selected = session->hits.items[0].ghost;
    notice_player(session);
    return arrival;
}

static Arrival seek(Session *session, Goal goal) {
    session->unannounced = true;
    if (!timeline_seek(session->timeline, &session->present, goal))
        return INTERRUPTED;
    return game_over(session_game(session)) ? ARRIVED_AT_END : ARRIVED;
}

static Arrival forward(Session *session, Goal goal, int only, int64_t passes) {
    Watcher watcher;
    watcher_init(&watcher, session, only, false);
    watcher.passes = passes;
    bool finished = learn_writes(session);
    if (finished && session->unannounced)
        watcher_announce(&watcher);
    session->unannounced &= !finished;
    if (finished) {
        finished = timeline_play(session->timeline, session_game(session), goal, &watcher.observer);
        if (session->arming.sees_writes && is_before(session->writes.known_until, session_now(session)))
            session->writes.known_until = session_now(session);
    }
    watcher_free(&watcher);
    if (session->hits.count)
        return ARRIVED_AT_STOP;
    if (!finished)
        return INTERRUPTED;
    return game_over(session_game(session)) ? ARRIVED_AT_END : ARRIVED;
}

static bool has_live_stop(const Stops *stops) {
    for (size_t i = 0; i < stops->list.count; i++)
        if (stop_is_live(stops->list.items[i]) && stops->list.items[i]->kind != STOP_DPRINTF)
            return true;
    return false;
}

/* Goes back to the latest stop that is not before `floor`, or else to `fallback`. */
static Arrival back_to_stop(Session *session, Moment floor, Moment fallback, int only) {
    Watcher watcher;
    Moment searched = session_now(session);
    watcher_init(&watcher, session, only, true);
    watcher.floor = floor;
    bool finished = learn_writes(session);
    session->muted = true;
    finished = finished && timeline_search_back(session->timeline, &session->scratch, &searched, floor,
                                                &watcher.observer);
    session->muted = false;
    watcher_free(&watcher);
    if (!finished) {
        session->hits.count = 0;
        seek(session, insisting(at_moment(is_before(searched, fallback) ? fallback : searched)));
        return INTERRUPTED;
    }
    for (size_t i = 0; i < session->hits.count; i++)
        stops_find(&session->stops, session->hits.items[i].number)->hits++;
    seek(session, insisting(at_moment(session->hits.count ? watcher.found_at : fallback)));
    return session->hits.count ? ARRIVED_AT_STOP : ARRIVED;
}

/* A goal before the ghost's first instruction is the start of its history. */
static Arrival backward(Session *session, Goal goal) {
    const bool too_far = goal.count < (goal.kind == GOAL_RUN);
    if (session_game(session)->ghosts[goal.ghost].runs == 0)
        return ARRIVED_AT_START;
    if (too_far)
        goal = at_run(goal.ghost, 1);
    Arrival arrival = INTERRUPTED;
    if (!has_live_stop(&session->stops))
        arrival = seek(session, insisting(goal));
    else if (timeline_seek(session->timeline, &session->scratch, goal))
        arrival = back_to_stop(session, moment_of(session->scratch.game), moment_of(session->scratch.game),
                               goal.ghost);
    return too_far && arrival == ARRIVED ? ARRIVED_AT_START : arrival;
}

static Arrival reverse_continue(Session *session, int64_t count) {
    const Moment first =
        is_before(session_now(session), session->start) ? session_now(session) : session->start;
    Arrival arrival = ARRIVED_AT_STOP;
    if (!has_live_stop(&session->stops))
        arrival = seek(session, insisting(at_moment(first)));
    for (; count > 0 && arrival == ARRIVED_AT_STOP; count--) {
        session->hits.count = 0;
        arrival =
            back_to_stop(session, ORIGIN,
                         is_before(session_now(session), first) ? session_now(session) : first, ANY_GHOST);
    }
    if (arrival == ARRIVED_AT_STOP || arrival == INTERRUPTED)
        return arrival;
    session->selected = same_moment(session_now(session), session->start) ? 0 : session->selected;
    return ARRIVED_AT_START;
}

static Goal goal_ahead(Session *session, Motion motion) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    if (!is_running(session_game(session), ghost))
        return at_run(ghost, state->runs + 1);
    const Recording *const recording = session_latest_run(session);
    const Step *const here = &recording->steps[state->cpu.steps];
    int step = recording_find(recording, state->cpu.steps, here->depth - (motion == MOTION_FINISH), false);
    while (motion == MOTION_ONWARD && step < recording->count &&
           recording->steps[step].depth == here->depth && recording->steps[step].pc <= here->pc)
        step = recording_find(recording, step, here->depth, false);
    return at_instruction(ghost, recording->first_instruction + step);
}

/* From outside a run, or from its start, these go into the run before, as if to its outermost frame. */
static Goal goal_behind(Session *session, Motion motion) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool running = is_running(session_game(session), ghost);
    const bool inside = running && state->cpu.steps > 0;
    const int run = state->runs - (running && !inside);
    if (run == 0)
        return at_run(ghost, 0);
    const Recording *const recording = session_recording(session, ghost, run);
    const int here = inside ? state->cpu.steps : recording->count;
    const int depth = inside ? recording->steps[here].depth : 0;
    const int step = recording_find(recording, here, depth - (motion == MOTION_FINISH), true);
    return at_instruction(ghost, recording->first_instruction + MAX(step, 0));
}

static Goal counted_goal(const Session *session, Motion motion, bool back, int64_t count) {
    const int ghost = session->selected;
    const Ghost *const state = &session_game(session)->ghosts[ghost];
    const bool running = is_running(session_game(session), ghost);
    if (motion == MOTION_STEP)
        return at_instruction(ghost, instructions_done(state) + (back ? -count : count - !running));
    return at_run(ghost, state->runs + (back ? -count + !(running && state->cpu.steps == 0) : count));
}

static Arrival head_for(Session *session, Goal goal, bool back) {
    return back ? backward(session, goal) : forward(session, goal, session->selected, 0);
}

Arrival session_move(Session *session, Motion motion, bool back, int64_t count) {
    const atomic_int *const interrupted = session->timeline->attention.interrupted;
    begin(session);
    if (motion == MOTION_CONTINUE)
        return end(session, back ? reverse_continue(session, count)
                                 : forward(session, at_moment(END_OF_TIME), ANY_GHOST, count - 1));
    if (motion == MOTION_STEP || motion == MOTION_MOVE)
        return end(session, head_for(session, counted_goal(session, motion, back, count), back));
    Arrival arrival = ARRIVED;
    for (; count > 0 && arrival == ARRIVED; count--)
        arrival =
            interrupted && *interrupted
                ? INTERRUPTED
                : head_for(session, back ? goal_behind(session, motion) : goal_ahead(session, motion), back);
    return end(session, arrival);
}

Arrival session_continue_to(Session *session, Goal goal) {
    begin(session);
    return end(session, forward(session, goal, ANY_GHOST, 0));
}

/* The outermost frame never returns, so from there the search goes on through later runs. */
Arrival session_continue_in_frame(Session *session) {
    const Cpu *const cpu = &session_game(session)->ghosts[session->selected].cpu;
    const bool in_call = is_running(session_game(session), session->selected) &&
                         session_latest_run(session)->steps[cpu->steps].depth > 0;
    return session_continue_to(session,
                               in_call ? goal_ahead(session, MOTION_FINISH) : at_moment(END_OF_TIME));
}

Arrival session_jump(Session *session, Goal goal) {
    begin(session);
    return end(session, seek(session, goal));
}

Arrival session_jump_to_tick(Session *session, int tick) {
    const Game *const game = session_game(session);
    begin(session);
    Arrival arrival = seek(session, at_moment((Moment){tick, 0, 0}));
    if (arrival == ARRIVED && !is_running(game, session->selected))
        arrival = seek(session, at_run(session->selected, game->ghosts[session->selected].runs + 1));
    return end(session, arrival);
}
