#include <string.h>

#include "debug/state.h"

void loaded_game_open(Session *session, Match *match) {
    const Setup *const setup = &match->setup;
    Timeline *const timeline =
        timeline_new(setup, lambdaman_player(match->lambdaman, (uint64_t)match->seed), session->history_cap);
    timeline->progress_hooks = session->progress_hooks;
    if (timeline->player)
        timeline->player->keeps_dbug_lines = session->logs_player;
    session->loaded = (LoadedGame){
        .match = match,
        .timeline = timeline,
        .detector = detector_new(timeline, &session->stops),
        .present = timeline_cursor(timeline),
        .scratch = timeline_cursor(timeline),
        .notes = xcalloc((size_t)setup->program_count, sizeof(ProgramNotes)),
        .previous = xcalloc((size_t)match->maze->ghost_count, sizeof(Ghost)),
        .audited = ORIGIN,
        .unannounced = true,
    };
    timeline_seek(timeline, &session->loaded.present, at_moment(ORIGIN));
    session->frame_level = 0;
    session->frame = entry_frame(session_program(session));
    session->revision.loads++;
    session->revision.motions++;
    session->revision.views++;
}

void loaded_game_close(LoadedGame *play) {
    for (int i = 0; i < play->timeline->setup.program_count; i++) {
        free(play->notes[i].flow);
        for (int file = 0; play->notes[i].files && file < program_file_count(play->match->programs[i]);
             file++)
            versions_free(&play->notes[i].files[file].versions);
        free(play->notes[i].files);
    }
    detector_free(play->detector);
    if (play->auditor)
        detector_free(play->auditor);
    timeline_free(play->timeline);
    free(play->present.game);
    free(play->scratch.game);
    free(play->profile_cursor.game);
    free(play->profiles);
    free(play->notes);
    free(play->previous);
}

void arrival_state_clear(ArrivalState *arrived) {
    for (size_t i = 0; i < arrived->retired.count; i++)
        stop_free(arrived->retired.items[i]);
    free(arrived->retired.items);
    free(arrived->hits.items);
    *arrived = (ArrivalState){0};
}

void session_forget_user_state(Session *session) {
    for (size_t i = 0; i < session->displays.list.count; i++)
        free(session->displays.list.items[i].text);
    for (size_t i = 0; i < session->marks.count; i++)
        mark_free(&session->marks.items[i]);
    for (size_t i = 0; i < session->skips.list.count; i++)
        free(session->skips.list.items[i].name);
    free(session->skips.list.items);
    session->skips = (Skips){0};
    session->kept->last_stop = 0;
    for (size_t i = 0; i < session->pins.count; i++)
        pin_free(&session->pins.items[i]);
    free(session->pins.items);
    session->pins = (Pins){0};
    free(session->displays.list.items);
    free(session->marks.items);
    session->displays = (Displays){0};
    session->marks = (Marks){0};
    arrival_state_clear(&session->arrived);
    stops_free(&session->stops);
}

Session *session_new(Match *match, Ownership ownership, size_t history_cap) {
    Session *const session = xcalloc(1, sizeof *session);
    session->kept = session->stops.kept = xcalloc(1, sizeof *session->kept);
    session->ownership = ownership;
    session->history_cap = history_cap;
    session->revision.games = 1;
    loaded_game_open(session, match);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    loaded_game_close(&session->loaded);
    if (session->ownership == OWNS_MATCH)
        match_free(session->loaded.match);
    session_forget_user_state(session);
    location_free(&session->aim.line);
    kept_free(session->kept);
    free(session->kept);
    free(session);
}

void session_listen(Session *session, Listener listener, ProgressHooks progress_hooks) {
    session->listener = listener;
    session->progress_hooks = session->loaded.timeline->progress_hooks = progress_hooks;
}

void session_log_player(Session *session) {
    session->logs_player = true;
    if (session->loaded.timeline->player)
        session->loaded.timeline->player->keeps_dbug_lines = true;
}

Tracing session_tracing(const Session *session) {
    return session->tracing;
}

void session_set_tracing(Session *session, Tracing tracing) {
    session->tracing = tracing;
}

void session_notify(const Session *session, Notice notice) {
    if (session->listener.notify)
        session->listener.notify(session->listener.context, &notice);
}

void session_replace_changes(Session *session, const Changes *changes) {
    Timeline *const timeline = session->loaded.timeline;
    const size_t dropped = timeline->changes.count - timeline_shared_changes(timeline, changes);
    if (dropped)
        session_notify(session, (Notice){.kind = NOTICE_CHANGES_DROPPED, .number = (int64_t)dropped});
    const Moment kept = timeline_replace_changes(timeline, changes);
    if (is_before(kept, END_OF_TIME))
        session_forget_after(session, kept);
}

Scope session_scope(const Session *session) {
    return session->is_reopening
               ? global_scope(session_program(session))
               : scope_at(session_program(session), session->frame.address, session->frame.span);
}

ExprContext session_context(const Session *session, Occasion occasion) {
    return (ExprContext){.scope = session_scope(session),
                         .kept = session->kept,
                         .occasion = occasion,
                         .was_accepted = session->is_reopening};
}

const Match *session_match(const Session *session) {
    return session->loaded.match;
}

const Game *session_game(const Session *session) {
    return session->loaded.present.game;
}

Revision session_revision(const Session *session) {
    return session->revision;
}

Moment session_now(const Session *session) {
    return moment_of(session_game(session));
}

Moment session_start(const Session *session) {
    return (Moment){snapshot_status(session->loaded.timeline->history.spaced.items[0])->clocks[0], 0, 0};
}

Moment session_furthest(const Session *session) {
    return session->loaded.timeline->furthest;
}

int session_selected(const Session *session) {
    return session->selected;
}

const Program *session_program(const Session *session) {
    return game_program(session_game(session), session->selected);
}

const Cpu *session_cpu(const Session *session) {
    return &session_game(session)->ghosts[session->selected].cpu;
}

bool session_is_running(const Session *session) {
    return is_running(session_game(session), session->selected);
}

int session_program_index(const Session *session, int ghost) {
    return setup_first_use(&session->loaded.match->setup, game_program(session_game(session), ghost));
}

const Player *session_player(const Session *session) {
    return session->loaded.timeline->player;
}

void session_save_previous(Session *session) {
    const Game *const game = session_game(session);
    session->arrived.may_go_far = false;
    memcpy(session->loaded.previous, game->ghosts, (size_t)game->view.ghost_count * sizeof(Ghost));
}

void session_forget_after(Session *session, Moment moment) {
    LoadedGame *const play = &session->loaded;
    session->revision.changes++;
    detector_forget_after(play->detector, moment);
    play->audited = earlier_of(play->audited, moment);
    if (!play->profiles || is_before(moment_of(play->profile_cursor.game), moment))
        return;
    free(play->profiles);
    free(play->profile_cursor.game);
    play->profiles = NULL;
    play->profile_cursor.game = NULL;
}
