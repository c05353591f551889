/* Private to the assembler: the CPU's own instructions, and the jumps that it lacks. */
#pragma once

#include "asm/assembly.h"

/* It is given the head of a statement that is no directive. An error still takes its address. */
void add_instruction(Assembly *assembly, const Token *head);
