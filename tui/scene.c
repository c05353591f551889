#include "tui/scene.h"

#include <string.h>

#include "debug/runs.h"
#include "timeline/passes.h"

static void record_probes(Scene *scene, const Recording *run, int steps) {
    for (int step = 0; (step = recording_next_probe(run, step, steps)) < steps; step++) {
        const Pose square = probed_square(&run->steps[step]);
        scene->probed[square.y][square.x] = true;
    }
}

static void update_run(Scene *scene, Session *session, bool animating) {
    const Ghost *const ghost = &scene->game->ghosts[scene->ghost];
    memset(scene->probed, 0, sizeof scene->probed);
    memset(scene->latest_step, -1, sizeof scene->latest_step);
    scene->trail_length = session_trail(session, scene->ghost, scene->trail, TRAIL_LENGTH);
    scene->running = is_running(scene->game, scene->ghost);
    scene->has_run = ghost->runs > 0;
    scene->steps_done = ghost->cpu.steps;
    scene->came_from = NO_ADDRESS;
    scene->last_move = STAY;
    if (scene->running && scene->steps_done == 0 && ghost->runs > 1) {
        const Recording *const before = session_recording(session, scene->ghost, ghost->runs - 1);
        record_probes(scene, before, animating ? before->count : 0);
        scene->last_move = before->turn.direction;
    }
    free(scene->backtrace.frames.items);
    scene->backtrace = session_backtrace(session, scene->ghost);
    scene->shown = session_shown_span(session, scene->ghost);
    if (!scene->has_run)
        return;
    scene->run = *session_latest_run(session);
    record_probes(scene, &scene->run, scene->steps_done);
    for (int step = 0; step < scene->steps_done; step++)
        scene->latest_step[scene->run.steps[step].pc] = step;
    find_older_passes(&scene->run, scene->steps_done, scene->older);
    if (scene->running && scene->steps_done > 0 &&
        scene->run.steps[scene->steps_done - 1].pc + 1 != ghost->cpu.pc)
        scene->came_from = scene->run.steps[scene->steps_done - 1].pc;
}

void scene_update(Scene *scene, Session *session, bool animating, bool heat) {
    const Revision revision = session_revision(session);
    const int program_index = session_program_index(session, session_selected(session));
    if (scene->revision.loads != revision.loads || scene->program_index != program_index) {
        diagnostics_free(&scene->findings);
        scene->findings = session_check(session, program_index);
    }
    scene->game = session_game(session);
    scene->ghost = session_selected(session);
    scene->program = session_program(session);
    scene->program_index = program_index;
    scene->profile = heat ? session_profile(session, program_index) : NULL;
    if (scene->revision.views != revision.views)
        update_run(scene, session, animating);
    scene->revision = revision;
}

void scene_update_whatif(Scene *scene, Session *session, bool wanted) {
    if (wanted && scene->whatif_revision != scene->revision.views)
        session_whatif(session, &scene->whatif);
    scene->whatif_revision = wanted ? scene->revision.views : 0;
}

/* A step within a run leaves its explanation as it is. */
void scene_update_why(Scene *scene, Session *session, bool wanted) {
    const Revision now = scene->revision;
    const Ghost *const ghost = &scene->game->ghosts[scene->ghost];
    const int run = 2 * ghost->runs + is_about_to_move(scene->game, scene->ghost);
    if (wanted && scene->why.count && scene->why_ghost == scene->ghost && scene->why_run == run &&
        scene->why_revision.loads == now.loads && scene->why_revision.changes == now.changes)
        return;
    why_rows_free(&scene->why);
    if (wanted)
        scene->why = why_rows_for_pane(session);
    scene->why_revision = now;
    scene->why_ghost = scene->ghost;
    scene->why_run = run;
}

void scene_free(Scene *scene) {
    why_rows_free(&scene->why);
    free(scene->backtrace.frames.items);
    diagnostics_free(&scene->findings);
}

const Diagnostic *scene_warning(const Scene *scene, FileLine line) {
    for (size_t i = 0; i < scene->findings.list.count; i++) {
        const Diagnostic *const finding = &scene->findings.list.items[i];
        if (finding->line == line.line &&
            strcmp(finding->file, program_file(scene->program, line.file)->name) == 0 &&
            finding->severity == SEVERITY_WARNING)
            return finding;
    }
    return NULL;
}
