/* Private to the debugger's interface: flips a branch, by making it go the other way on a copy of the CPU and
 * playing the rest of the run. */
#pragma once

#include "debug/why.h"

typedef struct {
    int move;
    bool changes_request;
    Set reached; /* the addresses that it came to before it was back at that branch */
} Flip;

/* Whether it is a branch that can go either way, unlike `jeq label, 0, 0`. */
bool is_conditional(const Instruction *instruction);
/* The game stands at such a branch of the run, and is not changed. */
Flip flip_branch(const Timeline *timeline, const Game *game, const Recording *run);
