/* Private to the assembler: `assert`. */
#pragma once

#include "asm/assembly.h"

/* It is given the head of its statement. */
void add_assert(Assembly *assembly, const Token *head);
/* Once the items have their addresses: works out which ways through the program pass each assert. */
void place_asserts(Assembly *assembly);
