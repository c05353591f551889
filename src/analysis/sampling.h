/* Private to the analysis: plays a few short games, to see where computed jumps really go. */
#pragma once

#include "asm/program.h"

/* Adds to the set of each address. The games are always the same. */
void sample_jumps(const Program *program, Set *targets);
