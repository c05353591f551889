#include "debug/whatif.h"

#include <string.h>

#include "debug/state.h"

/* A game of its own, in which one ghost's run is played again and again. */
typedef struct {
    Game *game;
    Cpu *cpu;
    const Change *changes, *end; /* those that the run has yet to meet */
} Stage;

/* Plays on until the run ends, or springs a trap. */
static void play_run(Stage *stage, const Code *code) {
    Cpu *const cpu = stage->cpu;
    for (; stage->changes < stage->end; stage->changes++) {
        const Change *const change = stage->changes;
        const int step = change->moment.ghost == cpu->index ? change->moment.step : BUDGET;
        if (cpu->end == RUN_GOING && cpu->steps < step)
            cpu_run(cpu, code, &stage->game->view, step);
        if (cpu->end == RUN_GOING && cpu->steps < step)
            return;
        if (change_is_to_cpu(change) && change->ghost == cpu->index)
            change_apply(change, stage->game);
    }
    if (cpu->end == RUN_GOING)
        cpu_run(cpu, code, &stage->game->view, BUDGET);
}

static Stage set_stage(Session *session) {
    LoadedGame *const play = &session->play;
    const Game *const present = play->scratch.game; /* the session's own may be showing a collision */
    const int ghost = session->selected;
    const Moment now = session_now(session);
    Stage stage = {game_new(&play->timeline->setup)};
    timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment(now)));
    stage.cpu = &stage.game->ghosts[ghost].cpu;
    stage.game->view = present->view;
    stage.game->view.has_lambdaman = true;
    if (!is_about_to_move(present, ghost)) {
        *stage.cpu = present->ghosts[ghost].cpu;
        cpu_begin_run(stage.cpu, present->view.ghosts[ghost].direction);
        return stage;
    }
    timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment((Moment){now.tick, ghost, 0})));
    *stage.cpu = play->scratch.game->ghosts[ghost].cpu;
    if (play->timeline->changes.count) {
        const Change *const changes = play->timeline->changes.items;
        stage.changes = changes + timeline_first_change(play->timeline, (Moment){now.tick, ghost, 1});
        stage.end =
            changes + timeline_first_change(play->timeline, (Moment){now.tick, now.ghost, now.step + 1});
    }
    return stage;
}

/* Until the ghost first asks where he is, the run is the same for every square. */
static void play_until_it_looks(Stage *stage, const Program *program) {
    Traps traps = {0};
    Code *const code = xcalloc(1, sizeof *code);
    for (int pc = 0; pc < program->length; pc++)
        traps.at[pc] = is_interrupt(&program->code[pc], INT_LAMBDAMAN);
    code_decode(code, program->code, program->length, &traps, (Printer){0});
    play_run(stage, code);
    free(code);
}

void session_whatif(Session *session, Whatif *whatif) {
    const Timeline *const timeline = session->play.timeline;
    const Maze *const maze = session_game(session)->setup.maze;
    const Code *const code = &timeline->codes[session->selected % timeline->setup.program_count];
    Stage shared = set_stage(session);
    play_until_it_looks(&shared, session_program(session));
    const Cpu looking = *shared.cpu;
    memset(whatif, NO_REQUEST, sizeof *whatif);
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++) {
            if (maze->squares[y][x] == SQUARE_WALL)
                continue;
            Stage stage = shared;
            *stage.cpu = looking;
            stage.game->view.lambdaman = (Pose){(uint8_t)x, (uint8_t)y};
            play_run(&stage, code);
            whatif->requests[y][x] = stage.cpu->asked ? stage.cpu->request : NO_REQUEST;
        }
    free(shared.game);
}
