#include "analysis/circling.h"

#include <string.h>

enum { RUNS_BETWEEN_LOOKS = 32, LONGEST_LOOP = 128 };

bool may_see_circling(const Game *game, int ghost) {
    const Pose him = game->view.lambdaman;
    return game->ghosts[ghost].runs % RUNS_BETWEEN_LOOKS == 0 && game->view.has_lambdaman &&
           game->status.fright_end == NEVER &&
           (game->status.lambdaman_request == STAY ||
            !(game->setup.maze->exits[him.y][him.x] >> game->status.lambdaman_request & 1));
}

int circling_length(const Game *game, int ghost, const Code *code) {
    const Ghost *const start = &game->ghosts[ghost];
    if (!may_see_circling(game, ghost))
        return 0;
    View *const view = xcalloc(1, sizeof *view);
    *view = game->view;
    Pose *const pose = &view->ghosts[ghost];
    const Pose first = *pose;
    Cpu cpu = start->cpu;
    int length = 0;
    bool met = false;
    bool closed = false;
    while (!met && !closed && length++ < LONGEST_LOOP) {
        const unsigned exits = game->setup.maze->exits[pose->y][pose->x];
        cpu_begin_run(&cpu, pose->direction);
        cpu_run(&cpu, code, view, BUDGET);
        *pose = pose_after(*pose, turn_for(exits, pose->direction, cpu.request).direction);
        met = !exits || (pose->x == game->view.lambdaman.x && pose->y == game->view.lambdaman.y);
        closed = pose->x == first.x && pose->y == first.y && pose->direction == first.direction &&
                 memcmp(cpu.cells, start->cpu.cells, CELL_COUNT) == 0;
    }
    free(view);
    return closed && !met ? length : 0;
}
