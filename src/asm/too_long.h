/* Private to the assembler: the error for a program that is too long, with where its instructions have gone
 * and what would save some. */
#pragma once

#include "asm/assembly.h"

void complain_of_length(Assembly *assembly);
