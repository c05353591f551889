#include "debug/watcher.h"

#include "debug/notice.h"
#include "timeline/effect.h"

static bool applies(const Watcher *watcher, const Stop *stop, const Game *game, int ghost) {
    return (stop->ghost == ANY_GHOST || stop->ghost == ghost) && stop_is_live(stop) && !watcher->deaf &&
           (watcher->only == ANY_GHOST || watcher->only == ghost || stop->kind == STOP_DPRINTF) &&
           stop_covers(stop, &game->setup, game_program(game, ghost));
}

static void record(Watcher *watcher, Hit hit, Moment moment) {
    Hits *const hits = &watcher->session->hits;
    if (watcher->backward && (is_before(moment, watcher->floor) || !is_before(moment, watcher->ceiling)))
        return;
    if (watcher->observer.found && is_before(moment, watcher->found_at))
        return;
    if (!same_moment(moment, watcher->found_at))
        hits->count = 0;
    PUSH(*hits, hit);
    watcher->found_at = moment;
    watcher->observer.found = true;
}

/* Returns whether the stop's condition holds. */
static bool fire(Watcher *watcher, Stop *stop, const Game *game, Hit hit, Moment moment) {
    Evaluation evaluation = evaluation_of(game, hit.ghost);
    if (stop->condition && !expr_value(stop->condition, &evaluation) && !evaluation.error)
        return false;
    stop->hits += !watcher->backward;
    if (!watcher->backward && stop->ignore && !evaluation.error) {
        stop->ignore--;
        return true;
    }
    if (stop->format && !evaluation.error) {
        Text line = {0};
        format_print(stop->format, &evaluation, &line);
        session_tell(watcher->session, &line, false);
        text_free(&line);
        if (!evaluation.error)
            return true;
    }
    hit.number = stop->number;
    hit.error = evaluation.error;
    record(watcher, hit, moment);
    return true;
}

static Sample *sample_of(const Watcher *watcher, size_t stop, const Game *game, int ghost) {
    return &watcher->samples[stop * (size_t)game->view.ghost_count + (size_t)ghost];
}

/* A value that cannot be worked out counts as one value of its own. */
static int64_t watched_value(const Stop *stop, const Game *game, int ghost, Set *touched) {
    Evaluation evaluation = evaluation_of(game, ghost);
    evaluation.touched = touched;
    const int64_t value = expr_value(stop->watched, &evaluation);
    return evaluation.error ? UNREADABLE : value;
}

static Sample take_sample(const Stop *stop, const Game *game, int ghost, Stride stride) {
    if (stop->kind == STOP_WATCH || stride == STRIDE_TURN)
        return (Sample){watched_value(stop, game, ghost, NULL), false};
    const Effect effect = effect_of(game, ghost);
    Set touched = {{0}};
    const int64_t value = watched_value(stop, game, ghost, &touched);
    return (Sample){value, set_meets(&touched, &effect.reads)};
}

static bool compare_sample(Watcher *watcher, Stop *stop, const Game *game, int ghost, const Sample *before,
                           int pc) {
    const int64_t value = watched_value(stop, game, ghost, NULL);
    const bool changed = value != before->value && stop->kind != STOP_RWATCH;
    const Hit hit = {
        .ghost = ghost, .pc = pc, .changed = changed, .old_value = before->value, .new_value = value};
    return (changed || before->read) &&
           fire(watcher, stop, game, hit, watcher->backward ? watcher->departure : moment_of(game));
}

static bool was_set_by_user(const Timeline *timeline, int ghost, int cell, Moment now) {
    for (size_t i = 0; i < timeline->changes.count && !is_before(now, timeline->changes.items[i].moment); i++)
        if (timeline->changes.items[i].kind == CHANGE_CELL && timeline->changes.items[i].ghost == ghost &&
            timeline->changes.items[i].cell == cell)
            return true;
    return false;
}

static void note_memory(Watcher *watcher, const Game *game, int ghost) {
    Moment *const first = watcher->session->writes.first[ghost];
    const Effect effect = effect_of(game, ghost);
    const Moment now = watcher->departure;
    FOR_EACH(cell, &effect.reads)
        if (cell >= CELL_MEMORY && !is_before(first[cell - CELL_MEMORY], now) &&
            !was_set_by_user(watcher->session->timeline, ghost, cell, now))
            watcher->unwritten_cell = cell;
    FOR_EACH(cell, &effect.writes)
        if (cell >= CELL_MEMORY && is_before(now, first[cell - CELL_MEMORY]))
            first[cell - CELL_MEMORY] = now;
}

/* Ghosts are tried from the selected one on, so that a stop which fits them all keeps the selection. */
static int nth_ghost(const Watcher *watcher, const Game *game, int n) {
    return (watcher->session->selected + n) % game->view.ghost_count;
}

/* Between instructions, any ghost's part of the world can change. */
static void sample_world(Watcher *watcher, const Game *game, bool comparing) {
    const Stops *const stops = &watcher->session->stops;
    for (size_t i = 0; i < stops->list.count; i++) {
        Stop *const stop = stops->list.items[i];
        for (int n = 0;
             n < game->view.ghost_count && stop_is_live(stop) && stop->watched && stop->watched->uses.world;
             n++) {
            const int ghost = nth_ghost(watcher, game, n);
            if (!applies(watcher, stop, game, ghost))
                continue;
            Sample *const sample = sample_of(watcher, i, game, ghost);
            if (!comparing)
                *sample = take_sample(stop, game, ghost, STRIDE_TURN);
            else if (compare_sample(watcher, stop, game, ghost, sample, -1) && !stop->watched->uses.ghost)
                break;
        }
    }
}

static void depart(Observer *observer, const Game *game, Stride stride) {
    Watcher *const watcher = (Watcher *)observer;
    const Session *const session = watcher->session;
    const int ghost = game->status.running;
    watcher->departure = moment_of(game);
    if (stride == STRIDE_TURN) {
        if (session->arming.sees_turns)
            sample_world(watcher, game, false);
        return;
    }
    const Cpu *const cpu = &game->ghosts[ghost].cpu;
    const Instruction *const instruction = &game_program(game, ghost)->code[cpu->pc];
    watcher->pc = cpu->pc;
    watcher->unwrapped = can_wrap(instruction) ? unwrapped_result(instruction, cpu->pc, cpu->cells) : 0;
    watcher->unwritten_cell = NO_CELL;
    if (session->arming.sees_writes)
        note_memory(watcher, game, ghost);
    for (size_t i = 0; i < session->stops.list.count; i++) {
        const Stop *const stop = session->stops.list.items[i];
        if (stop->watched && applies(watcher, stop, game, ghost))
            *sample_of(watcher, i, game, ghost) = take_sample(stop, game, ghost, stride);
    }
}

static void land(Observer *observer, const Game *game, Stride stride) {
    Watcher *const watcher = (Watcher *)observer;
    const Session *const session = watcher->session;
    const int ghost = game->status.running;
    if (stride == STRIDE_TURN) {
        if (session->arming.sees_turns)
            sample_world(watcher, game, true);
        return;
    }
    for (size_t i = 0; i < session->stops.list.count; i++) {
        Stop *const stop = session->stops.list.items[i];
        const bool caught =
            stop->kind == STOP_CATCH &&
            ((stop->event == CATCH_WRAP && watcher->unwrapped != (uint8_t)watcher->unwrapped) ||
             (stop->event == CATCH_UNINIT && watcher->unwritten_cell != NO_CELL));
        if (!(caught || stop->watched) || !applies(watcher, stop, game, ghost))
            continue;
        if (caught)
            fire(watcher, stop, game,
                 (Hit){.ghost = ghost,
                       .pc = watcher->pc,
                       .cell = watcher->unwritten_cell,
                       .new_value = watcher->unwrapped},
                 moment_of(game));
        else
            compare_sample(watcher, stop, game, ghost, sample_of(watcher, i, game, ghost), watcher->pc);
    }
}

static bool stops_after_run(const Stop *stop, const Game *game, int ghost) {
    const RunEnd end = game->ghosts[ghost].cpu.end;
    return stop->kind == STOP_CATCH && ((stop->event == CATCH_BUDGET && end == RUN_BUDGET) ||
                                        (stop->event == CATCH_FAULT && end > RUN_BUDGET) ||
                                        (stop->event == CATCH_OVERRULED && game_overrules(game, ghost)));
}

static void check_run(Watcher *watcher, const Game *game, bool only_printing) {
    const Stops *const stops = &watcher->session->stops;
    const int ghost = game->status.running;
    const bool going = is_running(game, ghost);
    const int pc = game->ghosts[ghost].cpu.pc;
    const Instruction *const instruction = &game_program(game, ghost)->code[pc];
    for (size_t i = 0; i < stops->list.count; i++) {
        Stop *const stop = stops->list.items[i];
        if ((going ? stops_before(stop, instruction, pc) : stops_after_run(stop, game, ghost)) &&
            applies(watcher, stop, game, ghost) &&
            (stop->kind == STOP_DPRINTF ? !watcher->backward : !only_printing))
            fire(watcher, stop, game, (Hit){.ghost = ghost, .pc = -1}, moment_of(game));
    }
}

static void check_tick(Watcher *watcher, const Game *game) {
    static const uint8_t events[CATCH_COUNT] = {
        [CATCH_DEATH] = EVENT_DEATH, [CATCH_EATEN] = EVENT_EATEN, [CATCH_FRIGHT] = EVENT_FRIGHT};
    const Stops *const stops = &watcher->session->stops;
    for (size_t i = 0; i < stops->list.count; i++) {
        Stop *const stop = stops->list.items[i];
        for (int n = 0; n < game->view.ghost_count && stop->kind == STOP_CATCH &&
                        game->status.events & events[stop->event];
             n++) {
            const int ghost = nth_ghost(watcher, game, n);
            if ((stop->event == CATCH_FRIGHT || game_met(game, ghost)) &&
                applies(watcher, stop, game, ghost) &&
                fire(watcher, stop, game, (Hit){.ghost = ghost, .pc = -1}, moment_of(game)))
                break;
        }
    }
    if (game->status.events & EVENT_MISHAP && !watcher->session->muted)
        notice_mishaps(watcher->session);
}

static const Code *choose_code(Observer *observer, const Game *game) {
    return arming_choose(&((Watcher *)observer)->session->arming, game);
}

static void arrive(Observer *observer, const Game *game) {
    Watcher *const watcher = (Watcher *)observer;
    const Arming *const arming = &watcher->session->arming;
    const int ghost = game->status.running;
    if (ghost == NO_GHOST) {
        if (game->status.events)
            check_tick(watcher, game);
    } else if (is_running(game, ghost) ? set_has(&arming->stops_before, game->ghosts[ghost].cpu.pc)
                                       : arming->sees_run_ends) {
        check_run(watcher, game, false);
    }
    if (!observer->found || watcher->backward)
        return;
    observer->stop = watcher->passes-- == 0;
    observer->found = observer->stop;
    if (!observer->stop)
        watcher->session->hits.count = 0;
}

void watcher_announce(Watcher *watcher) {
    const Game *const game = session_game(watcher->session);
    if (game->status.running != NO_GHOST)
        check_run(watcher, game, true);
}

void watcher_init(Watcher *watcher, Session *session, int only, bool backward) {
    const size_t ghosts = (size_t)session->match->maze->ghost_count;
    const Arming *const arming = &session->arming;
    arming_update(&session->arming, &session->stops, &session->match->setup, session_printer(session));
    *watcher = (Watcher){
        .observer = {.tick_codes = arming->sees_runs ? NULL : session->loud_codes,
                     .choose_code = choose_code,
                     .depart = arming->sees_runs ? depart : NULL,
                     .land = arming->sees_runs ? land : NULL,
                     .arrive = arrive},
        .session = session,
        .backward = backward,
        .only = only,
        .floor = ORIGIN,
        .ceiling = session_now(session),
        .found_at = ORIGIN,
        .samples = xcalloc(session->stops.list.count * ghosts, sizeof(Sample)),
    };
    if (!arming->sees_writes || session->writes.first)
        return;
    session->writes.first = xcalloc(ghosts, sizeof *session->writes.first);
    for (size_t ghost = 0; ghost < ghosts; ghost++)
        for (int address = 0; address < 256; address++)
            session->writes.first[ghost][address] = END_OF_TIME;
}

void watcher_free(Watcher *watcher) {
    free(watcher->samples);
}

bool learn_writes(Session *session) {
    Writes *const writes = &session->writes;
    if (!session->arming.sees_writes || !is_before(writes->known_until, session_now(session)))
        return true;
    Watcher watcher;
    watcher_init(&watcher, session, ANY_GHOST, true);
    watcher.deaf = session->muted = true;
    const bool finished =
        timeline_seek(session->timeline, &session->scratch, at_moment(writes->known_until)) &&
        timeline_play(session->timeline, session->scratch.game, at_moment(session_now(session)),
                      &watcher.observer);
    session->muted = false;
    if (finished)
        writes->known_until = session_now(session);
    watcher_free(&watcher);
    return finished;
}
