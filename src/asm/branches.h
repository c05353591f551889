/* Private to the assembler: makes a comparison into the fewest of the CPU's three branches. */
#pragma once

#include "asm/assembly.h"

typedef enum { TEST_FAILS, TEST_HOLDS, TEST_OPEN } TestOutcome;

/* Of a test on constants. Any other is open. */
TestOutcome verdict_of(Comparison test);
/* Such as `x >= 0`. */
bool always_holds(Comparison test);
Comparison opposite_of(Comparison test);
/* The instructions that it takes to jump if the test holds: 0 if it never does, 1, or 2. */
int jump_cost(Comparison test);
/* Adds them. `written` is the comparison that the source has, which the debugger shows. */
void add_jump_if(Assembly *assembly, Comparison test, Operator written, Position position, int mark);
/* The two instructions of jne, jle and jge: a branch if the test fails, round the jump. */
void add_branch_round(Assembly *assembly, Comparison test, Operator written, Item jump);
