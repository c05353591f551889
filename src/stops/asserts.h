/* The stops that a program's own asserts make. They are on from the start, and are not in the user's list. If
 * the user has a `catch failed-assert`, it fires in their place, so that its condition, its commands and
 * `disable` apply.
 *
 * An assert takes no address, and lies on the paths to one. If it is above a label, a jump to that label does
 * not pass it. */
#pragma once

#include "stops/stop.h"

/* Whether a failed assert could stop anything. */
bool asserts_are_active(const Stops *stops, const Setup *setup);
bool asserts_are_caught(const Stops *stops);
/* It fires where the assert is false. The caller calls stop_free(). */
Stop *assert_stop(const Setup *setup, int program, const SourceAssert *assert);

/* Whether its stop is tested before the ghost's next instruction. */
bool assert_is_before(const Stop *stop, const Cpu *cpu);
/* Whether the assert is tested after the instruction at `pc`. One that lies on only some paths to its address
 * is tested after the last instruction of each. */
bool assert_follows(const SourceAssert *assert, int pc);
/* Whether the instruction at `pc`, which the ghost has just executed, took one of those paths. */
bool assert_was_passed(const SourceAssert *assert, const Instruction *instruction, int pc, const Cpu *cpu);
