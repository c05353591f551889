#include "analysis/sampling.h"

#include "lambdaman/players.h"

enum { TICKS = 12000 };

/* Together they cover deaths, fright, one ghost and many, and distances beyond 127. */
static const char *const mazes[] = {"random:9x7:1:1", "random:11x11:2:2", "random:17x15:3:6",
                                    "random:23x21:4:4", "random:140x9:5:2"};

static void play_run(Game *game, int ghost, const Code *code, void (*look)(void *, const Cpu *),
                     void *context) {
    Cpu *const cpu = &game->ghosts[ghost].cpu;
    game_begin_run(game, ghost);
    while (cpu->end == RUN_GOING) {
        if (code->slots[cpu->pc].trapped) {
            look(context, cpu);
            cpu_step(cpu, code, &game->view);
        } else {
            cpu_run(cpu, code, &game->view, BUDGET);
        }
    }
    game_end_run(game, ghost);
}

void sample_games(const Program *program, const Set *addresses, void (*look)(void *context, const Cpu *cpu),
                  void *context) {
    Code *const code = xcalloc(1, sizeof *code);
    Traps traps = {0};
    FOR_EACH(pc, addresses)
        traps.at[pc] = true;
    code_decode(code, program->code, program->length, &traps, (Printer){0});
    for (size_t i = 0; i < COUNT(mazes); i++) {
        Maze *const maze = checked(maze_open(mazes[i], true, &(Diagnostics){0}));
        const Setup setup = {.maze = maze,
                             .programs = &program,
                             .program_count = 1,
                             .has_lambdaman = true,
                             .slowdown = 1,
                             .until = TICKS};
        Game *const game = game_new(&setup);
        Player *const player = cautious_new(i);
        player->start(player, game);
        while (!game_over(game) && game_open_tick(game, player)) {
            for (int ghost = game_next_due(game, 0); ghost != NO_GHOST;
                 ghost = game_next_due(game, ghost + 1))
                play_run(game, ghost, code, look, context);
            game_end_tick(game);
        }
        player_free(player);
        free(game);
        maze_free(maze);
    }
    free(code);
}

typedef struct {
    const Program *program;
    Set *targets;
} JumpSample;

static void note_jump(void *context, const Cpu *cpu) {
    const JumpSample *const sample = context;
    const Instruction *const instruction = &sample->program->code[cpu->pc];
    set_add(&sample->targets[cpu->pc],
            isa_jump(cpu->pc, operand_value(instruction->operands[1], cpu->pc, cpu->cells)));
}

void sample_jumps(const Program *program, Set *targets) {
    Set jumps = {{0}};
    for (int pc = 0; pc < program->length; pc++)
        if (writes_pc(&program->code[pc]))
            set_add(&jumps, pc);
    sample_games(program, &jumps, note_jump, &(JumpSample){program, targets});
}
