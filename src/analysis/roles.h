/* Guesses what each register and cell holds, by following the interrupts' answers through copies and sums.
 * It is for choosing names, so it need not be sure. It is plain data. */
#pragma once

#include "analysis/flow.h"

typedef enum {
    HOLDS_NOTHING_YET, /* or only constants, which fit anything */
    HOLDS_ANYTHING,
    HOLDS_X,
    HOLDS_Y,
    HOLDS_LAMBDA_X,
    HOLDS_LAMBDA_Y,
    HOLDS_MY_X,
    HOLDS_MY_Y,
    HOLDS_GHOST_X,
    HOLDS_GHOST_Y,
    HOLDS_HOME_X,
    HOLDS_HOME_Y,
    HOLDS_DX,
    HOLDS_DY,
    HOLDS_DISTANCE,
    HOLDS_MY_INDEX,
    HOLDS_VITALITY,
    HOLDS_MY_VITALITY,
    HOLDS_DIRECTION,
    HOLDS_MY_DIRECTION,
    HOLDS_SQUARE,
    HOLDING_COUNT
} CellRole;

typedef struct {
    const char *name;
    CellRole family; /* that it and its like have in common */
    Meaning meaning;
} CellRoleInfo;

extern const CellRoleInfo roles[HOLDING_COUNT];

/* Registers are reused from line to line, and a cell of memory is mostly for one thing. */
typedef struct {
    CellRole registers[MAX_INSTRUCTIONS][REGISTER_COUNT]; /* before each instruction */
    CellRole memory[256];
} CellRoles;

void find_roles(CellRoles *found, const Flow *flow);
CellRole role_of(const CellRoles *found, int pc, Operand operand);
