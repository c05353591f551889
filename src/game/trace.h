/* The lines of `play --trace`. A Trace appends them to its own text, which its owner drains and frees. */
#pragma once

#include "game/game.h"

typedef struct {
    Text out;
    bool started;
    Pose lambdaman, ghosts[MAX_GHOSTS];
    int64_t score;
    int lives;
} Trace;

/* Adds a line for each pose, the score and the lives, if it has changed since it was last printed. */
void trace_rows(Trace *trace, const Game *game);
void trace_end(Trace *trace, const Game *game);
/* Adds the line that INT 8 prints. */
void format_registers(Text *out, const Game *game, const Cpu *cpu);
/* Adds a sentence on how a game ended. */
void format_outcome(Text *out, const Game *game);
/* Adds a sentence on where the points came from, if there are any. */
void format_points(Text *out, const Game *game);
/* The maze as it stands, with a digit for each ghost. The selected one is drawn over any other. */
void format_maze(Text *out, const Game *game, int selected);
/* As in a maze's file, but a square where someone starts is empty. */
char square_character(const Game *game, int x, int y);
