/* The run is played once for each square that Lambda-Man could stand on. The part before the ghost first asks
 * where he is does not depend on the square, and so is played only once. */
#include "debug/whatif.h"

#include <string.h>

#include "debug/state.h"

/* A game of its own, in which one ghost's run is played again and again. */
typedef struct {
    Game *game;
    Cpu *cpu;
    const Change *changes, *end; /* those that the run has yet to meet */
} Sandbox;

/* Plays on until the run ends or comes to a trap, and applies the user's changes on the way. */
static void play_run(Sandbox *sandbox, const Code *code) {
    Cpu *const cpu = sandbox->cpu;
    for (; sandbox->changes < sandbox->end; sandbox->changes++) {
        const Change *const change = sandbox->changes;
        const int step = change->moment.ghost == cpu->index ? change->moment.step : BUDGET;
        if (cpu->end == RUN_GOING && cpu->steps < step)
            cpu_run(cpu, code, &sandbox->game->view, step);
        if (cpu->end == RUN_GOING && cpu->steps < step)
            return;
        if (change_is_to_cpu(change) && change->ghost == cpu->index)
            change_apply(change, sandbox->game);
    }
    if (cpu->end == RUN_GOING)
        cpu_run(cpu, code, &sandbox->game->view, BUDGET);
}

static Sandbox open_sandbox(Session *session) {
    LoadedGame *const play = &session->loaded;
    const Game *const present = play->scratch.game; /* the session's own may be showing a collision */
    const int ghost = session->selected;
    const Moment now = session_now(session);
    Sandbox sandbox = {game_new(&play->timeline->setup)};
    timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment(now)));
    sandbox.cpu = &sandbox.game->ghosts[ghost].cpu;
    sandbox.game->view = present->view;
    sandbox.game->view.has_lambdaman = true;
    if (!is_about_to_move(present, ghost)) {
        *sandbox.cpu = present->ghosts[ghost].cpu;
        cpu_begin_run(sandbox.cpu, present->view.ghosts[ghost].direction);
        return sandbox;
    }
    timeline_seek(play->timeline, &play->scratch, uninterruptible(at_moment((Moment){now.tick, ghost, 0})));
    *sandbox.cpu = play->scratch.game->ghosts[ghost].cpu;
    if (play->timeline->changes.count) {
        const Change *const changes = play->timeline->changes.items;
        sandbox.changes = changes + timeline_first_change(play->timeline, (Moment){now.tick, ghost, 1});
        sandbox.end =
            changes + timeline_first_change(play->timeline, (Moment){now.tick, now.ghost, now.step + 1});
    }
    return sandbox;
}

static void play_until_it_looks(Sandbox *sandbox, const Program *program) {
    Traps traps = {0};
    Code *const code = xcalloc(1, sizeof *code);
    for (int pc = 0; pc < program->length; pc++)
        traps.at[pc] = is_interrupt(&program->code[pc], INT_LAMBDAMAN);
    code_decode(code, program->code, program->length, &traps, (Printer){0});
    play_run(sandbox, code);
    free(code);
}

void session_whatif(Session *session, Whatif *whatif) {
    const Timeline *const timeline = session->loaded.timeline;
    const Maze *const maze = session_game(session)->setup.maze;
    const Code *const code = &timeline->codes[session->selected % timeline->setup.program_count];
    Sandbox shared = open_sandbox(session);
    play_until_it_looks(&shared, session_program(session));
    const Cpu looking = *shared.cpu;
    memset(whatif, NO_REQUEST, sizeof *whatif);
    for (int y = 0; y < maze->height; y++)
        for (int x = 0; x < maze->width; x++) {
            if (maze->squares[y][x] == SQUARE_WALL)
                continue;
            Sandbox sandbox = shared;
            *sandbox.cpu = looking;
            sandbox.game->view.lambdaman = (Pose){.x = (uint8_t)x, .y = (uint8_t)y};
            play_run(&sandbox, code);
            whatif->requests[y][x] = sandbox.cpu->asked ? sandbox.cpu->request : NO_REQUEST;
        }
    free(shared.game);
}
