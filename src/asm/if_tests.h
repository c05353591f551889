/* Private to the assembler: turns the test of an `if` or `while` into a condition for the CPU. */
#pragma once

#include "asm/names.h"

/* A constant or a cell X is taken as X != 0. The caller frees the
 * result. */
Condition *evaluate_test(Assembly *assembly, Phrase phrase);
