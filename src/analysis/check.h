/* Finds likely bugs in a ghost or a maze without playing. Where it cannot tell, it stays silent. */
#pragma once

#include "analysis/flow.h"
#include "game/maze.h"

typedef enum {
    CHECK_SKIPPED_CALL,
    CHECK_UNUSED_RESULT,
    CHECK_DEAD_STORE,
    CHECK_WRONG_KIND,
    CHECK_NEVER_WRITTEN,
    CHECK_SHARED_CELL,
    CHECK_UNREACHABLE,
    CHECK_PAST_END,
    CHECK_SELF_JUMP,
    CHECK_ZERO_DIVISOR,
    CHECK_BAD_DIRECTION,
    CHECK_NEVER_TRUE,
    CHECK_ENDLESS_LOOP,
    CHECK_HIDDEN_NAME,
    CHECK_CONDITIONAL_SET,
    CHECK_SPLIT_OPERAND,
    CHECK_UNUSED_LABEL,
    CHECK_MAZE_FORMAT,
    CHECK_MAZE_BORDER,
    CHECK_MAZE_OPEN_AREA,
    CHECK_MAZE_UNREACHABLE,
    CHECK_MAZE_MISSING,
    CHECK_COUNT
} CheckId;

typedef struct {
    const char *name, *help;
} CheckInfo;

extern const CheckInfo checks[CHECK_COUNT];

void check_ghost(const Flow *flow, Diagnostics *diagnostics);
/* Only what the assembler has seen, which needs no analysis. check_ghost() gives these too. */
void check_remarks(const Program *program, Diagnostics *diagnostics);
void check_maze(const Maze *maze, Diagnostics *diagnostics);
/* Extensions decide nothing, so this goes by the text. */
bool looks_like_maze(const Source *source);
