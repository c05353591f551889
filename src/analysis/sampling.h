/* Private to the analysis: plays a few short games, to see what a program really does where it cannot be
 * proved. */
#pragma once

#include "asm/program.h"
#include "ghost/cpu.h"

/* Calls `look` before each instruction at those addresses. The games are always the same. */
void sample_games(const Program *program, const Set *addresses, void (*look)(void *context, const Cpu *cpu),
                  void *context);
/* Adds to the set of each address where it jumped. */
void sample_jumps(const Program *program, Set *targets);
