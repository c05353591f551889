#include "match/match.h"

#include <string.h>

#include "base/random.h"

Player *match_player(const Match *match, const Game *game, const atomic_int *interrupted) {
    Player *const player = lambdaman_player(match->lambdaman, (uint64_t)match->seed);
    if (!player)
        return NULL;
    player->interrupted = interrupted;
    player->start(player, game);
    return player;
}

uint64_t match_identity(const Match *match) {
    const Maze *const maze = match->maze;
    uint64_t hash = lambdaman_identity(match->lambdaman, (uint64_t)match->seed);
    for (int y = 0; y < maze->height; y++) /* with a byte that is no square after each row */
        hash = hash_bytes(hash_bytes(hash, maze->squares[y], (size_t)maze->width), "\n", 1);
    return hash;
}

Match *match_open(const MatchOptions *options, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Match *const match = xcalloc(1, sizeof *match);
    const bool has_lambdaman = strcmp(options->lambdaman, "none") != 0;
    match->maze = maze_open(options->maze, has_lambdaman, diagnostics);
    match->lambdaman = lambdaman_open(options->lambdaman, diagnostics);
    Defines defines = defines_copy(&options->defines);
    open_ghosts(match->programs, options->ghosts, options->ghost_count, &defines, options->is_lenient,
                diagnostics);
    if (!options->is_lenient)
        report_unused_defines(&defines, diagnostics);
    defines_free(&defines);
    match->setup = (Setup){.maze = match->maze,
                           .programs = (const Program *const *)match->programs,
                           .program_count = options->ghost_count,
                           .has_lambdaman = has_lambdaman,
                           .slowdown = (int)options->slowdown,
                           .until = (int)options->until};
    match->seed = options->seed;
    if (diagnostics->errors == errors)
        return match;
    match_free(match);
    return NULL;
}

Match *match_open_for_debugging(const MatchOptions *options, Diagnostics *diagnostics) {
    Match *const match = match_open(options, diagnostics);
    if (!match || match->maze->ghost_count)
        return match;
    report_error(diagnostics,
                 (Place){.file = match->maze->source->name, .line = match->maze->first_line, .column = 1},
                 "the maze has no '=', so there is no ghost to debug");
    match_free(match);
    return NULL;
}

Match *match_reassemble(const Match *old, Diagnostics *diagnostics) {
    const size_t errors = diagnostics->errors;
    Match *const match = xcalloc(1, sizeof *match);
    *match = *old;
    match->setup.programs = (const Program *const *)match->programs;
    reopen_ghosts(match->programs, old->programs, old->setup.program_count, NULL, diagnostics);
    if (diagnostics->errors == errors)
        return match;
    match_free_unshared(match, old);
    return NULL;
}

void match_free_unshared(Match *match, const Match *kept) {
    free_ghosts(match->programs, kept ? kept->programs : NULL);
    if (!kept) {
        lambdaman_free(match->lambdaman);
        maze_free(match->maze);
    }
    free(match);
}

void match_free(Match *match) {
    if (match)
        match_free_unshared(match, NULL);
}
