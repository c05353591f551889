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
    CELL_ROLE_COUNT
} CellRole;

typedef struct {
    const char *name;
    CellRole family; /* the more general role: HOLDS_X for HOLDS_MY_X */
    Meaning meaning;
} CellRoleInfo;

extern const CellRoleInfo roles[CELL_ROLE_COUNT];

/* A register has a role at each instruction, because registers are reused. A cell of memory mostly has one
 * use, and so has one role. */
typedef struct {
    CellRole registers[MAX_INSTRUCTIONS][REGISTER_COUNT]; /* before each instruction */
    CellRole memory[256];
} CellRoles;

void find_roles(CellRoles *found, const Flow *flow);
CellRole role_of(const CellRoles *found, int pc, Operand operand);
