/* `maze`: prints a random maze. */
#include "cli/cli.h"
#include "game/generate.h"

int maze_main(const Options *options) {
    MazePlan plan = {.seed = options->seed, .ghosts = options->ghosts};
    Text text = {0};
    if (!maze_size_parse(options->operands.items[0], &plan, &text) || !maze_generate(&plan, &text))
        return refuse_with(&text);
    emit(stdout, &text);
    return EXIT_SUCCESS;
}
