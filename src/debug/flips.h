/* Private to the debugger's interface: plays a run with a branch made to go the other way. */
#pragma once

#include "debug/why.h"

typedef struct {
    int move;
    Set reached; /* the addresses that it came to before it was back at that branch */
} Flip;

/* Whether it is a branch that values decide. */
bool is_conditional(const Instruction *instruction);
/* The game stands at such a branch of the run, and is not changed. */
Flip flip_branch(const Timeline *timeline, const Game *game, const Recording *run);
