#include "tui/scene.h"

#include <string.h>

#include "analysis/check.h"

static void note_probes(Scene *scene, const Recording *recording, int steps) {
    for (int step = 0; step < steps; step++)
        if (is_interrupt(step_instruction(recording, step), INT_SQUARE))
            scene->probed[recording->steps[step].given[CELL_B]][recording->steps[step].given[CELL_A]] = true;
}

static void note_run(Scene *scene, Session *session, bool animating) {
    const Ghost *const ghost = &scene->game->ghosts[scene->ghost];
    memset(scene->probed, 0, sizeof scene->probed);
    memset(scene->latest, -1, sizeof scene->latest);
    scene->trail_length = session_trail(session, scene->ghost, scene->trail, TRAIL_LENGTH);
    scene->running = is_running(scene->game, scene->ghost);
    scene->has_run = ghost->runs > 0;
    scene->done = ghost->cpu.steps;
    if (animating && ghost->runs > 1) {
        const Recording *const before = session_recording(session, scene->ghost, ghost->runs - 1);
        note_probes(scene, before, before->count);
    }
    if (!scene->has_run)
        return;
    scene->run = *session_latest_run(session);
    note_probes(scene, &scene->run, scene->done);
    for (int step = 0; step < scene->done; step++)
        scene->latest[scene->run.steps[step].pc] = step;
}

void scene_update(Scene *scene, Console *console, bool animating, bool heat) {
    Session *const session = console->session;
    const int program_index = session_program_index(session, session->selected);
    if (scene->sessions != console->sessions || scene->program_index != program_index) {
        diagnostics_free(&scene->findings);
        check_ghost(session_flow(session, program_index), &scene->findings);
    }
    scene->sessions = console->sessions;
    scene->game = session_game(session);
    scene->ghost = session->selected;
    scene->program = session_program(session);
    scene->program_index = program_index;
    scene->profile = heat ? session_profile(session, program_index) : NULL;
    if (scene->revision != console->revision)
        note_run(scene, session, animating);
    scene->revision = console->revision;
}

void scene_free(Scene *scene) {
    diagnostics_free(&scene->findings);
}

const Diagnostic *scene_warning(const Scene *scene, int line) {
    for (size_t i = 0; i < scene->findings.list.count; i++) {
        const Diagnostic *const finding = &scene->findings.list.items[i];
        if (finding->line == line && finding->severity == SEVERITY_WARNING)
            return finding;
    }
    return NULL;
}
