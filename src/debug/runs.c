#include "debug/runs.h"

#include "analysis/check.h"
#include "debug/state.h"

const Flow *session_flow(Session *session, int program) {
    ProgramNotes *const notes = &session->loaded.notes[program];
    if (!notes->flow)
        notes->flow = flow_analyse(session->loaded.match->programs[program]);
    return notes->flow;
}

Diagnostics session_check(Session *session, int program) {
    Diagnostics diagnostics = {0};
    check_ghost(session_flow(session, program), &diagnostics);
    return diagnostics;
}

Diagnostics session_warnings(Session *session) {
    const Setup *const setup = &session_match(session)->setup;
    Diagnostics diagnostics = {0};
    for (int i = 0; i < setup->program_count; i++)
        if (setup_first_use(setup, setup->programs[i]) == i)
            check_ghost(session_flow(session, i), &diagnostics);
    return diagnostics;
}

const Recording *session_recording(Session *session, int ghost, int run) {
    LoadedGame *const play = &session->loaded;
    Recording *const recording = &play->recording;
    if (recording->generation != play->timeline->generation || recording->ghost != ghost ||
        recording->run != run) {
        timeline_seek(play->timeline, &play->scratch, uninterruptible(at_run(ghost, run)));
        record_run(recording, play->timeline, play->scratch.game,
                   session_flow(session, session_program_index(session, ghost)));
    }
    return recording;
}

const Recording *session_latest_run(Session *session) {
    const int runs = session_game(session)->ghosts[session->selected].runs;
    return runs ? session_recording(session, session->selected, runs) : NULL;
}

int session_steps_needed(Session *session, const Recording *run) {
    LoadedGame *const play = &session->loaded;
    const Code *const code = &play->timeline->codes[run->ghost % play->timeline->setup.program_count];
    timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment(step_moment(run, run->count))));
    Cpu cpu = play->scratch.game->ghosts[run->ghost].cpu;
    int steps = cpu.steps;
    while (cpu.end == RUN_BUDGET && steps < MOST_STEPS_TRIED) {
        cpu.steps = 0;
        cpu.end = RUN_GOING;
        cpu_check_for_end(&cpu, code);
        if (cpu.end == RUN_GOING)
            cpu_run(&cpu, code, &play->scratch.game->view, BUDGET);
        steps += cpu.steps;
    }
    return steps;
}

int session_trail(Session *session, int ghost, Pose *trail, int most) {
    LoadedGame *const play = &session->loaded;
    const int runs = session_game(session)->ghosts[ghost].runs;
    const int count = MIN(runs, most);
    for (int age = count; age-- > 0;) {
        timeline_seek(play->timeline, &play->scratch, uninterruptible(at_run(ghost, runs - age)));
        trail[age] = play->scratch.game->view.ghosts[ghost];
    }
    return count;
}

typedef struct {
    Observer observer;
    Profile *profiles;
} ProfileCounter;

static void count_instructions(Observer *observer, Game *game, const Code *code, int limit) {
    profile_run(((ProfileCounter *)observer)->profiles, game, code, limit);
}

/* The profile is counted by a cursor of its own, which only moves forwards, so nothing is counted twice. */
const Profile *session_profile(Session *session, int program) {
    LoadedGame *const play = &session->loaded;
    Timeline *const timeline = play->timeline;
    if (!play->profiles) {
        play->profiles = xcalloc((size_t)timeline->setup.program_count, sizeof(Profile));
        play->profile_cursor = timeline_cursor(timeline);
        timeline_seek(timeline, &play->profile_cursor, at_moment(ORIGIN));
    }
    ProfileCounter counter = {{.run_untrapped = count_instructions}, play->profiles};
    if (!timeline_play(timeline, play->profile_cursor.game, at_moment(timeline->furthest), &counter.observer))
        return NULL;
    return &play->profiles[program];
}

bool session_has_profile(const Session *session) {
    return session->loaded.profiles;
}
