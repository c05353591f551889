#include "debug/session.h"

#include <string.h>

#include "game/trace.h"

void session_tell(const Session *session, const Text *text, bool is_notice) {
    if (session->listener.hear && !session->muted && text->length)
        session->listener.hear(session->listener.context, text->bytes, is_notice);
}

static void print_registers(void *context, const Cpu *cpu) {
    const Session *const session = context;
    if (session->muted || !session->listener.hear)
        return;
    Text line = {0};
    format_registers(&line, session_game(session), cpu);
    session_tell(session, &line, false);
    text_free(&line);
}

Printer session_printer(Session *session) {
    return (Printer){print_registers, session};
}

Session *session_new(Match *match, size_t history_cap) {
    Session *const session = xcalloc(1, sizeof *session);
    const Setup *const setup = &match->setup;
    session->match = match;
    session->timeline =
        timeline_new(setup, lambdaman_player(match->lambdaman, (uint64_t)match->seed), history_cap);
    session->present = timeline_cursor(session->timeline);
    session->scratch = timeline_cursor(session->timeline);
    session->loud_codes = game_decode(setup, session_printer(session));
    session->previous = xcalloc((size_t)match->maze->ghost_count, sizeof *session->previous);
    session->notes = xcalloc((size_t)setup->program_count, sizeof(ProgramNotes));
    session->writes.known_until = ORIGIN;
    session->unannounced = true;
    session->start = (Moment){session_game(session)->status.clocks[0], 0, 0};
    timeline_seek(session->timeline, &session->present, at_moment(ORIGIN));
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    for (int i = 0; i < session->timeline->setup.program_count; i++)
        free(session->notes[i].flow);
    arming_free(&session->arming);
    stops_free(&session->stops);
    timeline_free(session->timeline);
    free(session->present.game);
    free(session->scratch.game);
    free(session->census.game);
    free(session->profiles);
    free(session->loud_codes);
    free(session->hits.items);
    free(session->previous);
    free(session->notes);
    free(session->writes.first);
    free(session);
}

int session_program_index(const Session *session, int ghost) {
    return setup_first_use(&session->match->setup, game_program(session_game(session), ghost));
}

const Flow *session_flow(Session *session, int program) {
    if (!session->notes[program].flow)
        session->notes[program].flow = flow_analyse(session->match->programs[program]);
    return session->notes[program].flow;
}

const Recording *session_recording(Session *session, int ghost, int run) {
    Recording *const recording = &session->recording;
    if (recording->generation != session->timeline->generation || recording->ghost != ghost ||
        recording->run != run) {
        timeline_seek(session->timeline, &session->scratch, insisting(at_run(ghost, run)));
        record_run(recording, session->timeline, session->scratch.game,
                   session_flow(session, session_program_index(session, ghost)));
    }
    return recording;
}

const Recording *session_latest_run(Session *session) {
    const int runs = session_game(session)->ghosts[session->selected].runs;
    return runs ? session_recording(session, session->selected, runs) : NULL;
}

int session_trail(Session *session, int ghost, Pose *trail, int most) {
    const int runs = session_game(session)->ghosts[ghost].runs;
    const int count = MIN(runs, most);
    for (int age = count; age-- > 0;) {
        timeline_seek(session->timeline, &session->scratch, insisting(at_run(ghost, runs - age)));
        trail[age] = session->scratch.game->view.ghosts[ghost];
    }
    return count;
}

typedef struct {
    Observer observer;
    Profile *profiles;
} Census;

static void count_instructions(Observer *observer, Game *game, const Code *code, int limit) {
    profile_run(((Census *)observer)->profiles, game, code, limit);
}

static void forget_profiles(Session *session) {
    free(session->profiles);
    free(session->census.game);
    session->profiles = NULL;
    session->census.game = NULL;
}

/* The census only ever moves forwards, so nothing is counted twice. */
const Profile *session_profile(Session *session, int program) {
    Timeline *const timeline = session->timeline;
    if (!session->profiles) {
        session->profiles = xcalloc((size_t)timeline->setup.program_count, sizeof(Profile));
        session->census = timeline_cursor(timeline);
        timeline_seek(timeline, &session->census, at_moment(ORIGIN));
    }
    Census census = {{.rush = count_instructions}, session->profiles};
    return timeline_play(timeline, session->census.game, at_moment(timeline->furthest), &census.observer)
               ? &session->profiles[program]
               : NULL;
}

/* What was learnt of a dropped future no longer holds. */
static void forget_after(Session *session, Moment moment) {
    Writes *const writes = &session->writes;
    if (session->profiles && !is_before(moment_of(session->census.game), moment))
        forget_profiles(session);
    if (is_before(moment, writes->known_until))
        writes->known_until = moment;
    for (int ghost = 0; writes->first && ghost < session->match->maze->ghost_count; ghost++)
        for (int address = 0; address < 256; address++)
            if (!is_before(writes->first[ghost][address], moment))
                writes->first[ghost][address] = END_OF_TIME;
}

void session_change(Session *session, Change change) {
    session_remember(session);
    forget_after(session, session_now(session));
    timeline_change(session->timeline, &session->present, change);
}

void session_steer(Session *session, Steering steering) {
    const Moment now = session_now(session);
    if (is_before(now, session->timeline->furthest))
        forget_after(session, now);
    timeline_steer(session->timeline, &session->present, steering);
}

void session_restart(Session *session) {
    for (size_t i = 0; i < session->stops.list.count; i++)
        session->stops.list.items[i]->hits = 0;
    if (session->timeline->changes.count) {
        forget_after(session, ORIGIN);
        timeline_drop_changes(session->timeline);
    }
    timeline_seek(session->timeline, &session->present, at_moment(ORIGIN));
}

void session_remember(Session *session) {
    const Game *const game = session_game(session);
    for (int ghost = 0; ghost < game->view.ghost_count; ghost++)
        memcpy(session->previous[ghost], game->ghosts[ghost].cpu.cells, CELL_COUNT);
}
