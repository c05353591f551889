/* Private to the assembler: the CPU's own instructions, and the jumps that it lacks. */
#pragma once

#include "asm/assembly.h"

/* A statement with an error still takes one address. */
void add_instruction(Assembly *assembly, const Token *head);
