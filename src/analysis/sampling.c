#include "analysis/sampling.h"

#include "lambdaman/players.h"

enum { TICKS = 12000 };

/* Between them they have deaths, fright, one ghost and many, and wide gaps. */
static const char *const mazes[] = {"random:9x7:1:1", "random:11x11:2:2", "random:17x15:3:6",
                                    "random:23x21:4:4", "random:140x9:5:2"};

static void play_run(Game *game, int ghost, const Code *code, Set *targets) {
    const Instruction *const instructions = game->setup.programs[0]->code;
    Cpu *const cpu = &game->ghosts[ghost].cpu;
    game_begin_run(game, ghost);
    while (cpu->end == RUN_GOING) {
        const int pc = cpu->pc;
        cpu_step(cpu, code, &game->view);
        if (writes_pc(&instructions[pc]))
            set_add(&targets[pc], cpu->pc);
    }
    game_end_run(game, ghost);
}

void sample_jumps(const Program *program, Set *targets) {
    for (size_t i = 0; i < COUNT(mazes); i++) {
        Maze *const maze = checked(maze_open(mazes[i], true, &(Diagnostics){0}));
        const Setup setup = {maze, &program, 1, true, 1, TICKS};
        Game *const game = game_new(&setup);
        Code *const code = game_decode(&setup, (Printer){0});
        Player *const player = cautious_new(i);
        player->start(player, game);
        while (!game_over(game) && game_open_tick(game, player)) {
            for (int ghost = game_next_due(game, 0); ghost != NO_GHOST;
                 ghost = game_next_due(game, ghost + 1))
                play_run(game, ghost, code, targets);
            game_end_tick(game);
        }
        player_free(player);
        free(code);
        free(game);
        maze_free(maze);
    }
}
