/* Private to the analysis: plays a few short games, the sample games, to see what a program really does where
 * the analysis cannot prove it. */
#pragma once

#include "asm/program.h"
#include "ghost/cpu.h"

/* Calls `look` before each instruction at those addresses. The games are always the same. */
void sample_games(const Program *program, const Set *addresses, void (*look)(void *context, const Cpu *cpu),
                  void *context);
/* Adds to `targets[pc]` each address that the jump at pc went to. */
void sample_jumps(const Program *program, Set *targets);
