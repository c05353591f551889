/* Private to the assembler: makes a comparison into the fewest of the CPU's three branches. */
#pragma once

#include "asm/assembly.h"

/* True for a test on constants that holds, and for one such as `x >= 0`. */
bool always_holds(Comparison test);
/* The instructions that it takes to jump if the test holds: 0 if it never does, 1, or 2. */
int jump_cost(Comparison test);
/* Adds those instructions. `written` is the source's operator, which the debugger shows. */
void add_jump_if(Assembly *assembly, Comparison test, Operator written, Position position, int anchor);
/* Adds the two instructions of jne, jle and jge: a branch that skips `jump` if the test fails, and `jump`. */
void add_branch_over(Assembly *assembly, Comparison test, Operator written, Item jump);
