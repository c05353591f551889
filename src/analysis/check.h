/* Finds likely bugs in a ghost or a maze without playing. */
#pragma once

#include "analysis/findings.h"
#include "analysis/flow.h"
#include "game/maze.h"

void check_ghost(const Flow *flow, Diagnostics *diagnostics);
/* Only what the assembler has seen, which needs no analysis. check_ghost() gives these too. */
void check_remarks(const Program *program, Diagnostics *diagnostics);
void check_maze(const Maze *maze, Diagnostics *diagnostics);
/* Whether its walls and its food are as the contest demands. */
bool has_legal_shape(const Maze *maze);
/* Goes by the text, because a file may have any extension. */
bool looks_like_maze(const Source *source);
