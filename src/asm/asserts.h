/* Private to the assembler: `assert`. */
#pragma once

#include "asm/assembly.h"

void add_assert(Assembly *assembly, const Token *head);
/* Works out which paths through the program pass each assert. The items must have their addresses. */
void place_asserts(Assembly *assembly);
