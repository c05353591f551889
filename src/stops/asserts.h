/* The stops that a program's own asserts make. They are on from the start. If the user has a `catch
 * failed-assert`, it fires in their place, so that its condition, its commands and `disable` apply. */
#pragma once

#include "stops/stop.h"

/* Whether a failed assert could stop anything. */
bool asserts_are_heeded(const Stops *stops, const Setup *setup);
bool asserts_are_caught(const Stops *stops);
/* It fires where the assert is false. The caller calls stop_free(). */
Stop *assert_stop(const Setup *setup, int program, const SourceAssert *assert);

/* Whether its stop is tested before the ghost's next instruction. */
bool assert_is_before(const Stop *stop, const Cpu *cpu);
/* An assert that lies on only some ways to its address is tested after the instructions that come those ways.
 */
bool assert_follows(const SourceAssert *assert, int pc);
/* Whether the instruction at `pc`, which the ghost has just executed, came one of them. */
bool assert_was_passed(const SourceAssert *assert, const Instruction *instruction, int pc, const Cpu *cpu);
